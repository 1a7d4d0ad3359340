/* A grid's plane model, if it has one: how it is started and stepped. Without one, these do
 * nothing. */
#ifndef SIM_LEVEL_PLANAR_H
#define SIM_LEVEL_PLANAR_H

#include "sim/level/level.h"

flurry_status planar_start(Level *level, flurry_error *error);
flurry_status planar_follow_solids(Level *level, flurry_error *error);
void planar_place(Level *level, const Entity *entity);
flurry_status planar_adopt(Level *level, const Settings *next, flurry_error *error);
void planar_splat(Level *level, const flurry_splat *splat);

/* Whether the wind need take no step, as nothing has ever moved the air. */
bool planar_spares_wind(const Level *level);

/* In wind seconds; infinite without a model. */
double planar_longest_step(const Level *level);
void planar_stop_air(Level *level, double seconds);
void planar_step(Level *level, double seconds);

/* Returns how many. It waits for the device. */
size_t planar_tally(Level *level, Tally tallies[MOST_TALLIES]);

#endif
