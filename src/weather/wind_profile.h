/* The undisturbed wind, by height above the ground. */
#ifndef WEATHER_WIND_PROFILE_H
#define WEATHER_WIND_PROFILE_H

#include "grid/shape.h"
#include "scene/settings.h"

/* The unit vector that the wind blows along, in the grid's frame; in 2D, its part along x. */
Vec3 wind_direction(const GridShape *shape, const WindSettings *settings);

double profile_speed(const WindSettings *wind, double height);

/* The friction velocity of the log law that has this speed at this height. */
double profile_friction(const WindSettings *wind, double height);

/* Turbulent kinetic energy k, and its dissipation epsilon. */
double profile_energy(const WindSettings *wind, double height);
double profile_dissipation(const WindSettings *wind, double height);

#endif
