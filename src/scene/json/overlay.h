/* Laying one JSON value over another: a scene over the one it extends, an instance over its
 * prototype. */
#ifndef SCENE_JSON_OVERLAY_H
#define SCENE_JSON_OVERLAY_H

#include <jansson.h>

/* Objects merge key by key, and lists of "entities" and "children" by name; of anything else the
 * upper one stays. The result shares with both what it does not change. NULL without memory. */
json_t *overlay(json_t *lower, json_t *upper);

#endif
