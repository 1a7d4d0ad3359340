/* An iteration of the steady solver: an implicit step in pseudo-time. Its residual is that of the
 * steps in time, so those can take over from it. */
#ifndef MODELS_WIND_PSEUDO_TIME_H
#define MODELS_WIND_PSEUDO_TIME_H

#include "models/wind/state.h"

/* The fourth root of the mean of the wind's speed to the fourth power. A disturbance counts for
 * more in this norm than in a mean square, where a large domain would hide it. It waits for the
 * device. */
double pseudo_time_speed(Wind *wind);

/* A step in which `speed` crosses `courant` cells. Returns the change of the velocity, in that
 * norm. It waits for the device. */
double pseudo_time_step(Wind *wind, double speed, double courant);

/* Leaves the wind ready for steps in time. */
void pseudo_time_finish(Wind *wind, double speed);

#endif
