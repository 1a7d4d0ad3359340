/* A scene's entities: their names, their components and their places in the world. */
#ifndef SCENE_ENTITIES_H
#define SCENE_ENTITIES_H

#include "scene/reader.h"
#include "scene/settings.h"

/* Gives each entity of a JSON list that has no name one such as "box_2". False without memory. */
bool entities_name(json_t *list);

/* Reads a list of named entities into `entities`, which has a zeroed element for each. */
flurry_status entities_read(Reader *reader, json_t *list, Entity *entities);

/* Keeps the order among the enabled, and among the disabled. */
flurry_status entities_put_disabled_last(Entity *entities, size_t count, size_t *disabled_count,
                                         flurry_error *error);

void entities_free(Entity *entities, size_t count);

#endif
