/* Prototypes: named templates of entities. */
#ifndef SCENE_JSON_PROTOTYPES_H
#define SCENE_JSON_PROTOTYPES_H

#include "scene/json/reader.h"

/* By its name in any letter case; NULL if there is none. */
json_t *prototype_named(const json_t *prototypes, const char *name);

/* Refuses, without expanding anything, a prototype that is unknown or made of itself, and a list
 * of entities that would grow past MOST_ENTITIES or MOST_JSON_VALUES. */
flurry_status prototypes_check(Reader *reader, json_t *prototypes, const json_t *entities);

/* Complains of the "prototype" of an entity, for which prototype_named found nothing. */
flurry_status prototype_refuse(const Reader *reader, json_t *prototypes, const json_t *entity);

#endif
