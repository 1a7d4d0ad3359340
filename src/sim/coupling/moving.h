/* A world's movers. In one that has none, these do nothing and cost nothing. */
#ifndef SIM_COUPLING_MOVING_H
#define SIM_COUPLING_MOVING_H

#include "base/archive/archive.h"
#include "sim/sim.h"

/* Call it once the models have started, and again whenever the entities or the solids have changed.
 * Movers that were there before go on from where they are. */
flurry_status moving_follow_scene(Sim *sim, flurry_error *error);
void moving_serialise(Sim *sim, Archive *archive);
void moving_free(Sim *sim);

/* These make their part of a step, in this order. */
double moving_longest_step(Sim *sim, double longest);
flurry_status moving_advance(Sim *sim, double seconds, flurry_error *error);
void moving_push_air(Sim *sim, double seconds);
void moving_push_snow(Sim *sim, double seconds);
void moving_sample(Sim *sim);

/* The storm may leap to `until`, unless a trip comes first. Returns how far it can. */
double moving_skip_time(Sim *sim, double until);

/* The frame that one of the scene's entities has now: in the grid's metres, and in the world. */
Transform moving_placed(const Sim *sim, const Entity *entity);
Transform moving_to_world(const Sim *sim, const Entity *entity);

/* Of its origin, or of its body's centre, along the world's axes. */
Vec3 moving_velocity(const Sim *sim, const Entity *entity);

/* As mesh_cast_ray. */
double moving_cast_ray(const Sim *sim, Vec3 origin, Vec3 direction, double near, double far);

/* Fills in their part of the frame. */
void display_movers(Sim *sim);

#endif
