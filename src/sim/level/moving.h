/* A grid's movers, and where they have taken the entities. */
#ifndef SIM_LEVEL_MOVING_H
#define SIM_LEVEL_MOVING_H

#include "sim/level/level.h"

/* Call it once the models have started, and again whenever the entities or the solids have changed.
 * Movers that were there before go on from where they are. */
flurry_status moving_follow_entities(Level *level, flurry_error *error);
void moving_serialise(Level *level, Archive *archive);

/* The frame that an entity has now, from that at rest and its entity_mover: in the grid's metres,
 * and in the world. */
Transform moving_placed(const Level *level, const char *mover, const Transform *to_world);
Transform moving_to_world(const Level *level, const char *mover, const Transform *to_world);

/* Of its origin, or of its body's centre, along the world's axes. */
Vec3 moving_velocity(const Level *level, const Entity *entity);

/* As mesh_cast_ray. */
double moving_cast_ray(const Level *level, Vec3 origin, Vec3 direction, double near, double far);

#endif
