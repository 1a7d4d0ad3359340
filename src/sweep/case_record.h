/* case.json: what a case's folder was run with, by which a later sweep knows whether its results
 * are still those that it wants. */
#ifndef SWEEP_CASE_RECORD_H
#define SWEEP_CASE_RECORD_H

#include "scene/json/json_text.h"
#include "scene/scene.h"

typedef enum Standing {
    STANDING_OPEN, /* not begun, or not finished */
    STANDING_FINISHED,
    STANDING_OTHER /* it holds results or a checkpoint of something else */
} Standing;

/* Of STANDING_OTHER, `difference` says why. `checksums` is an object in which those of files are
 * kept from one call to the next. */
Standing case_record_review(const char *folder, const Scene *scene, uint64_t steps,
                            json_t *checksums, flurry_error *difference);

/* Before a run. `is_other` removes the checkpoints, so that they are not resumed. */
flurry_status case_record_begin(const char *folder, const Scene *scene, bool is_other,
                                flurry_error *error);

/* Once its results are there. */
flurry_status case_record_end(const char *folder, flurry_error *error);

#endif
