/* Features: the named switches of a world, for overlays and for physics. */
#ifndef FLURRY_FEATURES_H
#define FLURRY_FEATURES_H

#include "flurry/sim.h"

enum { FLURRY_CTRL = 1, FLURRY_SHIFT = 2, FLURRY_ALT = 4 };

typedef struct flurry_feature {
    const char *name;
    const char *help;
    const char *key;    /* "F1" to "F12", or one lower-case character; "" for none */
    unsigned modifiers; /* held with the key: FLURRY_CTRL and so on */
    bool on;
    bool is_callers; /* it was last set by a call, and not by the scene or its events */
} flurry_feature;

/* A feature by index or by name; NULL if there is none. The pointer stays valid and current for
 * the life of the simulation. */
const flurry_feature *flurry_sim_feature_at(const flurry_sim *sim, size_t index);
const flurry_feature *flurry_sim_feature(const flurry_sim *sim, const char *name);

/* Takes effect with the next step or frame. */
flurry_status flurry_sim_set_feature(flurry_sim *sim, const char *name, bool on,
                                     flurry_error *error);

#endif
