/* What the targets that lead to a scene hold it to. */
#ifndef HARNESS_SCENES_H
#define HARNESS_SCENES_H

#include "scene/scene.h"

/* A scene that is accepted is written as one that reads back the same, and can be fitted, planned
 * and turned into solids, or else is refused in words. */
void fuzz_scene(const void *text, size_t length, Overrides overrides);

#endif
