/* Depths of snow that a program writes on the first level, carried on to the finer ones. */
#ifndef SIM_PROLONGATION_H
#define SIM_PROLONGATION_H

#include "sim/sim.h"

/* For values of the field snow_depth that are within its range. If any level has no room for its
 * share, nothing is written. */
flurry_status prolongation_write_depths(Sim *sim, const float *depths, flurry_error *error);

#endif
