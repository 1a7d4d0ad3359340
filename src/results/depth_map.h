/* depth.png: the snow's depth from above or, in 2D, along the section. */
#ifndef RESULTS_DEPTH_MAP_H
#define RESULTS_DEPTH_MAP_H

#include "sim/sim.h"

flurry_status depth_map_write(const Sim *sim, const SnowSurface *surface, const char *path,
                              flurry_error *error);

#endif
