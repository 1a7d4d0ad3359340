/* The wind carrying itself, by either scheme. */
#ifndef MODELS_WIND_ADVECTION_H
#define MODELS_WIND_ADVECTION_H

#include "models/wind/state.h"

/* Leaves the grid's velocity ready for the projection: set on the sides, but with no ghosts. */
void wind_advect(Wind *wind, double seconds);

/* Adds advection, the air's own viscosity, the pressure and the fences to the turbulence model's
 * force. The velocity needs two layers of ghosts. */
void wind_add_momentum_residual(Wind *wind);

/* After a change to the projection's conductances. Only laminar flow needs it. */
void wind_find_clearance(Wind *wind);

#endif
