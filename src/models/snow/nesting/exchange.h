/* Snow across nested grids. docs/snow.md gives the method. For a grid on its own, the functions
 * of a step do nothing. */
#ifndef MODELS_SNOW_NESTING_EXCHANGE_H
#define MODELS_SNOW_NESTING_EXCHANGE_H

#include "models/snow/state.h"

/* Device memory that each of the grids takes. */
double exchange_bytes(const Layout *layout);

/* Joins two that have been started, and have made no step. Go from the coarsest pair inwards. */
void exchange_join(Snow *coarser, Snow *finer);

/* For a step of so many wind seconds, and only on the coarsest grid: all of them report their
 * columns, hand over spindrift, and give void columns their depths. */
void exchange_begin_step(const Snow *first, double seconds, bool snowing);

/* Within a grid's step: once its snowfall has landed, and before its saltation_step. */
void exchange_draw_snowfall(const Snow *snow);
void exchange_draw_saltation(const Snow *snow, double storm_seconds);

/* The units of its snowpack that a finer grid covers. It waits for the device. */
uint64_t exchange_covered_mass(const Snow *snow);

#endif
