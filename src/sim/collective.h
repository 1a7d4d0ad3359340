/* The ranks that share one world. The first is used as a single one is. Whenever it needs the
 * others, it summons them, and they make the same call on their own blocks. With one rank, this
 * does nothing. */
#ifndef SIM_COLLECTIVE_H
#define SIM_COLLECTIVE_H

#include "base/error.h"
#include "flurry/scene.h"

typedef enum Duty {
    DUTY_CREATE,
    DUTY_RESUME, /* with the checkpoint's path */
    DUTY_REPLAY, /* with the recording's */
    DUTY_STEP,
    DUTY_FIND_FAULT,
    DUTY_MEASURE,
    DUTY_LIST_DEPTHS,
    DUTY_GATHER_PEAKS,
    DUTY_SAMPLE,      /* with the points */
    DUTY_SAMPLE_MEAN, /* the same */
    DUTY_GATHER,      /* with a LayerOrder */
    DUTY_OPEN_LOG,    /* with its points */
    DUTY_NOTE_LOG,
    DUTY_SEND_LOG,
    DUTY_KEEP,
    DUTY_DISPLAY, /* with the top of the scale of speeds */
    DUTY_LEAVE
} Duty;

/* These two go round the first rank's part in a duty. Within another duty they do nothing, as the
 * others are already at work. The second returns any rank's failure, or else `status`. */
flurry_status crew_summon(Duty duty, const void *data, size_t bytes, flurry_error *error);
flurry_status crew_dismiss(flurry_status status, flurry_error *error);

/* Yields the status of `call`, which is made only if the others can be summoned. */
#define WITH_CREW(duty, data, bytes, call, error) \
    crew_dismiss(crew_summon(duty, data, bytes, error) ? FLURRY_NO_RESOURCES : (call), error)

/* Fails on a rank whose scene is not the first one's. */
flurry_status crew_compare_scenes(const flurry_scene *scene, flurry_error *error);

/* All that another rank does, from the world's creation to its end. */
flurry_status crew_serve(const flurry_scene *scene, const char *device, flurry_error *error);

#endif
