/* Adding entities to a running world, and taking them away.
 *
 * Each change gives the world's scene a new list of entities, so a pointer or an index into it
 * lasts only until the next. Their names and points last as long as the world. */
#ifndef SIM_ROSTER_H
#define SIM_ROSTER_H

#include "scene/instance.h"

/* Start from {0}. */
typedef struct Roster {
    Scene sited;       /* as the world began; with no entities until the first change */
    Instance *spawned; /* ever */
    size_t count;
    size_t capacity;
} Roster;

struct flurry_sim;

/* `entity` is as flurry_sim_spawn has it. A change that is refused leaves all as it was. */
flurry_status roster_spawn(struct flurry_sim *sim, const char *entity, flurry_error *error);
flurry_status roster_remove(struct flurry_sim *sim, const char *name, flurry_error *error);

/* Among the enabled and the disabled. */
flurry_status roster_find(const struct flurry_sim *sim, const char *name, size_t *index,
                          flurry_error *error);

/* Gives the scene its first list back. */
void roster_free(Roster *roster, Scene *scene);

#endif
