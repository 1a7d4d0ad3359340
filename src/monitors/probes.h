/* The wind at points. */
#ifndef MONITORS_PROBES_H
#define MONITORS_PROBES_H

#include "sim/sim.h"

/* Start from {0}. Its resources are made on first use, and belong to the device. */
typedef struct PointSampler {
    Program *program;
    Buffer *points;
    Buffer *winds;
} PointSampler;

/* Of a velocity on that grid, in the world's frame. Every rank makes the call, and one that has no
 * use for the winds gives NULL. It waits for the device. */
void sampler_read(PointSampler *sampler, const Grid *grid, Buffer *const *velocity,
                  const Vec3 *points, size_t count, Vec3 *winds);

/* The height in cells of a probe's point, as the snow of its column sees it. On a slope, one that
 * follows the ground is as far above the column's floor as it is above its own. */
double probe_height_in_column(const Level *level, const Entity *probe, Vec3 point);

#endif
