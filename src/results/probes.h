/* probes/NAME.csv: the wind and the snow's depth at each probe's points. */
#ifndef RESULTS_PROBES_H
#define RESULTS_PROBES_H

#include "sim/sim.h"

/* Writes nothing, and makes no folder, for a scene without probes. */
flurry_status probes_write(Sim *sim, const SnowSurface *surface, const char *folder,
                           flurry_error *error);

#endif
