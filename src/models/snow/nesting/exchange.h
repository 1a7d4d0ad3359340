/* Snow across nested grids. docs/snow.md gives the method. For a grid on its own, the functions
 * of a step do nothing. */
#ifndef MODELS_SNOW_NESTING_EXCHANGE_H
#define MODELS_SNOW_NESTING_EXCHANGE_H

#include "models/snow/state.h"

/* Device memory that each of the grids takes. */
double exchange_bytes(const Layout *layout);

/* Joins two that have been started, and have made no step. Go from the coarsest pair inwards. */
void exchange_join(Snow *coarser, Snow *finer);

/* For a step in which so many kg/m2 fall, and only on the coarsest grid: all of them report their
 * columns, and give void columns their depths. */
void exchange_begin_step(const Snow *first, double fallen);

/* Within a grid's step: once its snowfall has landed, before its saltation_send, and after its
 * suspension_step. */
void exchange_draw_snowfall(const Snow *snow);
void exchange_draw_saltation(const Snow *snow, const TransportParameters *parameters);
void exchange_draw_suspension(const Snow *snow, const TransportParameters *parameters);

/* The units of its snowpack that a finer grid covers. It waits for the device. */
uint64_t exchange_covered_mass(const Snow *snow);

#endif
