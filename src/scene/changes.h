/* How one scene differs from another. */
#ifndef SCENE_CHANGES_H
#define SCENE_CHANGES_H

#include "scene/scene.h"

/* A list of {"path", "a", "b"}, for the values that are not the same in two resolved scenes. */
struct json_t *scene_changes(struct json_t *a, struct json_t *b);

/* The resolved scene, as JSON that reads back to the same from any folder. */
void scene_write_resolved(const Scene *scene, Text *text);

/* Whether a resolved scene, perhaps of an earlier release, reads as this one. */
bool scene_reads_as(const Text *earlier, const Scene *scene);

/* Reads one that scene_write_resolved wrote, perhaps in an earlier release, with the defaults of
 * keys that have been added since. NULL if it cannot be read. */
struct json_t *scene_reread(const Text *earlier, const Scene *scene);

/* Appends "PATH was A", the joint, and B. A long value is cut short. */
void scene_describe_change(Text *text, const struct json_t *change, const char *joint);

/* Takes over a value, and gives it to a path outside the entities; null removes the key. */
void scene_put(struct json_t *object, const char *path, struct json_t *value);

#endif
