/* A scene's entities: their names, their components and their places in the world. */
#ifndef SCENE_ENTITIES_H
#define SCENE_ENTITIES_H

#include "scene/json/reader.h"
#include "scene/settings.h"

/* Reads a flat list of named entities into `entities`, which has a zeroed element for each. Their
 * parents may also be among the `placed`, which were read before. */
flurry_status entities_read(Reader *reader, json_t *list, const Entity *placed, size_t placed_count,
                            Entity *entities);

/* Keeps the order among the enabled, and among the disabled. */
flurry_status entities_put_disabled_last(Entity *entities, size_t count, size_t *disabled_count,
                                         flurry_error *error);

/* NULL for one of a scene, whose JSON several threads may share, and which outlives any world. */
static inline json_t *entity_own_json(const Entity *entity) {
    return entity->is_spawned ? (json_t *)entity->json : NULL;
}

void entity_free_arrays(Entity *entity);

/* For a list that holds a reference to each one's own JSON, and none of their arrays. */
void entity_list_free(EntityList *list);

void entities_free(Entity *entities, size_t count);

#endif
