/* Changing one value of a scene's JSON, as --set does. */
#ifndef SCENE_OVERRIDE_H
#define SCENE_OVERRIDE_H

#include "flurry/status.h"

#include <jansson.h>

/* Applies "PATH=VALUE". The path is keys joined by dots, with entities by name. The value is JSON,
 * or else text; null removes the key. Whether the result is a valid scene is checked later. */
flurry_status override_apply(json_t *root, const char *override, flurry_error *error);

#endif
