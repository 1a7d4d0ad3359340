/* Turns entities with prototypes and children into a plain list, of entities with parents. */
#ifndef SCENE_FLATTEN_H
#define SCENE_FLATTEN_H

#include "scene/override.h"
#include "scene/reader.h"

/* Every entity of the new list has a name of its own. One that comes from a prototype is named
 * after its parent, as "inn/chimney". Of the overrides, those that name an entity are applied. */
flurry_status entities_flatten(Reader *reader, json_t *prototypes, json_t *list,
                               Overrides overrides, json_t **flat);

#endif
