/* Reading the entities of a running world. The simulation owns them and their strings, which stay
 * valid until it next steps, or an entity is spawned or removed. */
#ifndef FLURRY_ENTITIES_H
#define FLURRY_ENTITIES_H

#include "flurry/sim.h"

typedef struct flurry_entity flurry_entity;

/* An enabled entity by index or by name; NULL if there is none. */
const flurry_entity *flurry_sim_entity_at(const flurry_sim *sim, size_t index);
const flurry_entity *flurry_sim_entity(const flurry_sim *sim, const char *name);

/* A number that stands for the entity while others come and go, and never for another. It gives
 * NULL while the entity is disabled, and once it has been removed. */
uint64_t flurry_entity_id(const flurry_entity *entity);
const flurry_entity *flurry_sim_entity_by_id(const flurry_sim *sim, uint64_t id);

const char *flurry_entity_name(const flurry_entity *entity);

/* Where a point of the entity's own frame is in the world now, in m. NULL is its origin. */
void flurry_entity_place(const flurry_entity *entity, const double point[3], double world[3]);

/* A value as the scene has it, or its default, by a path such as "fence" or "fence.height". One
 * that is missing, or of another type, gives false, NaN or NULL. True and false count as 1 and 0.
 */
bool flurry_entity_has(const flurry_entity *entity, const char *path);
double flurry_entity_number(const flurry_entity *entity, const char *path);
const char *flurry_entity_text(const flurry_entity *entity, const char *path);
bool flurry_entity_vector(const flurry_entity *entity, const char *path, double vector[3]);

#endif
