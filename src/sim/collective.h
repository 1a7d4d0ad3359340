/* The ranks that share one world. The first is used as a single one is. Whenever it needs the
 * others, it broadcasts a request, and they make the same call on their own blocks: see
 * parallel/serve.c. With one rank, this does nothing. */
#ifndef SIM_COLLECTIVE_H
#define SIM_COLLECTIVE_H

#include "scene/scene.h"

typedef enum Collective {
    COLLECTIVE_CREATE,
    COLLECTIVE_RESUME, /* with the checkpoint's path */
    COLLECTIVE_REPLAY, /* with the recording's */
    COLLECTIVE_STEP,
    COLLECTIVE_FIND_FAULT,
    COLLECTIVE_MEASURE,
    COLLECTIVE_LIST_DEPTHS, /* with the level's index */
    COLLECTIVE_READ_SNOW,
    COLLECTIVE_GATHER_PEAKS,
    COLLECTIVE_SAMPLE,       /* with the points */
    COLLECTIVE_SAMPLE_MEAN,  /* the same */
    COLLECTIVE_READ_LAYER,   /* with a LayerRequest */
    COLLECTIVE_OPEN_HISTORY, /* with its points */
    COLLECTIVE_NOTE_HISTORY,
    COLLECTIVE_SEND_HISTORY,
    COLLECTIVE_CHECKPOINT,
    COLLECTIVE_DISPLAY, /* with the top of the scale of speeds */
    COLLECTIVE_LEAVE
} Collective;

/* What is broadcast, before that many bytes of data. */
typedef struct CollectiveRequest {
    uint64_t call;
    uint64_t bytes;
} CollectiveRequest;

/* These two go round the first rank's part in a call. Within another they do nothing, as the others
 * are already at work. The second returns any rank's failure, or else `status`. */
flurry_status collective_begin(Collective call, const void *data, size_t bytes,
                               flurry_error *error);
flurry_status collective_end(flurry_status status, flurry_error *error);

/* Yields the status of `call`, which is made only if the others can be asked to. */
#define ON_ALL_RANKS(kind, data, bytes, call, error) \
    collective_end(collective_begin(kind, data, bytes, error) ? FLURRY_NO_RESOURCES : (call), error)

/* Another rank's end of a call. */
flurry_status collective_agree(flurry_status status, flurry_error *error);

/* Fails on a rank whose scene is not the first one's. */
flurry_status collective_compare_scenes(const Scene *scene, flurry_error *error);

#endif
