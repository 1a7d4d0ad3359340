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

/* The values are in words: JSON, cut short if it is long, or "nothing". */
typedef void ChangeVisitor(void *context, const char *path, const char *was, const char *now);

/* Visits the changes since a scene that scene_write_resolved wrote, perhaps in an earlier release.
 * False if that cannot be read, or memory runs out. */
bool scene_visit_changes(const Text *earlier, const Scene *scene, ChangeVisitor *visit,
                         void *context);

#endif
