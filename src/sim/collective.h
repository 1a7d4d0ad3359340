/* The ranks that share one world. The first is used as a single one is. Whenever it needs the
 * others, it summons them, and they make the same call on their own blocks. With one rank, this
 * does nothing. */
#ifndef SIM_COLLECTIVE_H
#define SIM_COLLECTIVE_H

#include "base/error.h"
#include "flurry/scene.h"

typedef enum Collective {
    COLLECTIVE_CREATE,
    COLLECTIVE_RESUME, /* with the checkpoint's path */
    COLLECTIVE_REPLAY, /* with the recording's */
    COLLECTIVE_STEP,
    COLLECTIVE_FIND_FAULT,
    COLLECTIVE_MEASURE,
    COLLECTIVE_LIST_DEPTHS,
    COLLECTIVE_GATHER_PEAKS,
    COLLECTIVE_SAMPLE,      /* with the points */
    COLLECTIVE_SAMPLE_MEAN, /* the same */
    COLLECTIVE_GATHER,      /* with a LayerOrder */
    COLLECTIVE_OPEN_LOG,    /* with its points */
    COLLECTIVE_NOTE_LOG,
    COLLECTIVE_SEND_LOG,
    COLLECTIVE_SERIALISE,
    COLLECTIVE_DISPLAY, /* with the top of the scale of speeds */
    COLLECTIVE_LEAVE
} Collective;

/* These two go round the first rank's part in a duty. Within another duty they do nothing, as the
 * others are already at work. The second returns any rank's failure, or else `status`. */
flurry_status collective_begin(Collective call, const void *data, size_t bytes,
                               flurry_error *error);
flurry_status collective_end(flurry_status status, flurry_error *error);

/* Yields the status of `call`, which is made only if the others can be summoned. */
#define ON_ALL_RANKS(kind, data, bytes, call, error) \
    collective_end(collective_begin(kind, data, bytes, error) ? FLURRY_NO_RESOURCES : (call), error)

/* Fails on a rank whose scene is not the first one's. */
flurry_status collective_compare_scenes(const flurry_scene *scene, flurry_error *error);

/* All that another rank does, from the world's creation to its end. */
flurry_status collective_serve(const flurry_scene *scene, const char *device, flurry_error *error);

#endif
