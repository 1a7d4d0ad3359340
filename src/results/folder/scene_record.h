/* A resolved scene with the checksums of its files, by which results are known to be its own. */
#ifndef RESULTS_FOLDER_SCENE_RECORD_H
#define RESULTS_FOLDER_SCENE_RECORD_H

#include "scene/json/json_text.h"
#include "scene/scene.h"

/* An object with "files" and "scene". NULL without memory. */
json_t *scene_record_make(const Scene *scene);

/* Whether a document with those members is of this scene, but for its name, its output and where
 * its files lie. If not, `difference` says why. `checksums` is an object in which those of files
 * are kept from one call to the next. */
bool scene_record_matches(const json_t *record, const Scene *scene, json_t *checksums,
                          flurry_error *difference);

#endif
