/* Turns entities with prototypes and children into a plain list, of entities with parents. */
#ifndef SCENE_JSON_FLATTEN_H
#define SCENE_JSON_FLATTEN_H

#include "scene/json/override.h"
#include "scene/json/reader.h"

/* Every entity of the new list has a name of its own. One that comes from a prototype is named
 * after its parent, as "inn/chimney". Of the overrides, those that name an entity are applied. */
flurry_status entities_flatten(Reader *reader, json_t *prototypes, json_t *list,
                               Overrides overrides, json_t **flat);

#endif
