/* Snow's mass is what is conserved. This is the one place where the host takes a depth from it. The
 * device counts mass in units of a full voxel's, and `stack` in snowpack.cl turns that into a
 * height. */
#ifndef SCENE_SNOW_DENSITY_H
#define SCENE_SNOW_DENSITY_H

#include "base/constants.h"
#include "scene/settings.h"

/* Metres of snow from kg/m2, which are millimetres of water; and back. */
static inline double snow_depth_of(const SnowSettings *snow, double mass) {
    return mass / snow->density;
}

static inline double snow_mass_of(const SnowSettings *snow, double depth) {
    return depth * snow->density;
}

/* In kPa, of so many kg/m2. */
static inline double snow_load_of(double mass) {
    return mass * GRAVITY / 1000;
}

#endif
