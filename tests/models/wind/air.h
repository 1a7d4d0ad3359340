/* What several tests of the wind expect of the air, or do to it. */
#ifndef MODELS_WIND_AIR_H
#define MODELS_WIND_AIR_H

#include "support/world.h"

/* The log law's speed, for 10 m/s at 10 m. */
static inline double log_profile(double height, double roughness) {
    return 10 * log1p(height / roughness) / log1p(10 / roughness);
}

/* A step after each of 400 pushes at random, near the ground within 12 m of the origin along x and
 * y, by up to 150 m/s along each. */
static inline void push_violently(World *sim) {
    uint64_t seed = 9;
    for (int step = 0; step < 400; step++) {
        flurry_splat splat = {.position = {0, 0, 1}, .radius = 2};
        splat.position[AXIS_X] = 24 * test_random(&seed) - 12;
        splat.position[AXIS_Y] = 24 * test_random(&seed) - 12;
        splat.push[AXIS_X] = 300 * test_random(&seed) - 150;
        splat.push[AXIS_Y] = 300 * test_random(&seed) - 150;
        world_splat(sim, splat);
        world_advance(sim, 1);
    }
}

#endif
