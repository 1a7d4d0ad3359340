/* Where each value of a scene was written. While a scene is put together from its files,
 * prototypes and overrides, every object carries one more member that gives the origin of each of
 * its keys, as "FILE:LINE" or "--set PATH=VALUE". Origins therefore merge as the values do. */
#ifndef SCENE_JSON_ORIGINS_H
#define SCENE_JSON_ORIGINS_H

#include <jansson.h>
#include <stdbool.h>

/* Whether a key is that member's, and not the user's. */
bool is_origins_key(const char *key);

/* False without memory. */
bool origin_set(json_t *object, const char *key, json_t *origin);

/* NULL if it has none. */
json_t *origin_of(const json_t *object, const char *key);

/* The origin of the value at a path such as "entities.cabin.box.size", or else of the innermost
 * value that would hold it; NULL if there is none. */
const char *origin_at(const json_t *root, const char *path);

/* A copy without origins that shares no object with `value`. NULL without memory. */
json_t *without_origins(json_t *value);

#endif
