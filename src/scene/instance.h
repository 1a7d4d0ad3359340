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

/* Reads one entity as a scene spells it, with the scene's prototypes. It takes `name` if it has
 * none. Its parent may be an entity of the scene. Free the instance even on failure. */
flurry_status instance_make(Reader *reader, const Scene *scene, json_t *description,
                            const char *name, Instance *instance);

/* The same from an entity's JSON, or from a prototype's name. Without a name of its own it is named
 * after its prototype, as "hut_1", or else as "spawned_1". */
flurry_status instance_spawn(Reader *reader, const Scene *scene, const char *text,
                             Instance *instance);
void instance_free(Instance *instance);

#endif
