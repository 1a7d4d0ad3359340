/* The wind at points. */
#ifndef MONITORS_PROBES_H
#define MONITORS_PROBES_H

#include "sim/sim.h"

typedef struct AirSample {
    Vec3 wind;        /* in the world's frame */
    double air_share; /* of the space round the point: what solids and snow leave, from 0 to 1 */
} AirSample;

/* Start from {0}. Its resources are made on first use, and belong to the device. */
typedef struct PointSampler {
    Program *program;
    Buffer *points;
    Buffer *samples;
} PointSampler;

/* As the kernels that sample the wind take it: in cells, and 0 for laminar flow. */
double sampler_roughness(const Level *level);

/* Of a velocity on that level. Every rank makes the call, and one that has no use for the samples
 * gives NULL. It waits for the device. */
void sampler_read(PointSampler *sampler, const Level *level, Buffer *const *velocity,
                  const Vec3 *points, size_t count, AirSample *samples);

/* The height in cells of a probe's point, as the snow of its column sees it. On a slope, one that
 * follows the ground is as far above the column's floor as it is above its own. */
double probe_height_in_column(const Level *level, const Entity *probe, Vec3 point);

#endif
