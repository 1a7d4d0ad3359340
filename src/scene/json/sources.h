/* The other files that a scene draws on: the scene it extends, and its prototypes. */
#ifndef SCENE_JSON_SOURCES_H
#define SCENE_JSON_SOURCES_H

#include "flurry/status.h"

#include <jansson.h>

/* Replaces `*root`, the document of the file `source`, with one that needs no other. The paths of
 * those that it read become keys of `inputs`. */
flurry_status sources_gather(const char *source, json_t **root, json_t *inputs,
                             flurry_error *error);

/* Adds the paths of the models, terrains, masks and weather that a resolved scene names. */
void sources_list_files(json_t *resolved, json_t *inputs);

#endif
