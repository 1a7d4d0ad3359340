/* Entities made after a scene was read, as an event spawns them. */
#ifndef SCENE_INSTANCE_H
#define SCENE_INSTANCE_H

#include "scene/json/reader.h"
#include "scene/scene.h"

typedef struct Instance {
    json_t *json;     /* owns the entities' strings */
    Entity *entities; /* the one described, and then its descendants; placed, and maybe disabled */
    size_t count;
} Instance;

/* The highest number among the names that start with the stem and an underscore, or 0. */
typedef unsigned long LastNumber(void *context, const char *stem);

/* From an entity's JSON, as a scene spells it, or from the name of one of the scene's prototypes.
 * Without a name of its own it is named after its prototype, as "hut_1", or else as "spawned_1".
 * Its entities are left for entities_read. Free the instance even on failure. */
flurry_status instance_flatten(Reader *reader, const Scene *scene, const char *text,
                               LastNumber *last_number, void *context, Instance *instance);

/* The same, and reads them, as if among the scene's entities alone. */
flurry_status instance_spawn(Reader *reader, const Scene *scene, const char *text,
                             Instance *instance);

void instance_free(Instance *instance);

#endif
