/* How a world has been taken up from a checkpoint. */
#ifndef CHECKPOINT_RESUMPTION_H
#define CHECKPOINT_RESUMPTION_H

#include "base/archive/archive.h"
#include "base/text.h"
#include "scene/scene.h"

/* All zero for a world that has not. */
typedef struct Resumption {
    char *path;         /* of the checkpoint */
    const Scene *given; /* by the caller */
    Scene *amended;     /* the scene to run, where that is another; else NULL */
    size_t kept_rules;  /* its first events, which the checkpoint knows */
    Text changes;       /* that have become an event, in words */
    double storm_seconds;
    bool has_other_end;
} Resumption;

/* Refuses a scene that the archive's world cannot go on in, and says why. Changes that it can take
 * become events of the amended scene. Free the resumption either way. */
flurry_status resumption_prepare(Resumption *resumption, Archive *archive, const Scene *given,
                                 flurry_error *error);

void resumption_free(Resumption *resumption);

#endif
