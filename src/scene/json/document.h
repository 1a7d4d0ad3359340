/* One JSON file of a scene, as people write it: with comments, trailing commas and any case. */
#ifndef SCENE_JSON_DOCUMENT_H
#define SCENE_JSON_DOCUMENT_H

#include "flurry/status.h"

#include <jansson.h>

/* Gives an object with origins (origins.h). Its keys are in lower case, but for those with a dot,
 * which may hold a name, and the value of each "file" is an absolute path. `source` names the bytes
 * in messages, and paths are relative to it. */
flurry_status document_parse(const char *source, const char *bytes, size_t count, json_t **root,
                             flurry_error *error);
flurry_status document_load(const char *path, json_t **root, flurry_error *error);

#endif
