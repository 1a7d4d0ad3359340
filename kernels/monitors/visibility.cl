/* How far a driver sees through blown snow. It is kept as its reciprocal, which is 0 in clear air.
 */
#include "grid/sample.cl"
#include "models/snow/surface.cl"
#include "monitors/shared.h"

/* In metres above the snow: a car driver's. */
#define EYE_HEIGHT 1.2f

/* The fine grains that rise from saltation are too few to count in the suspension, but they are
 * what hides an open road. Tabler (1984) saw down to 1.1e8 / U^5 metres in a wind of U at 10 m,
 * whose flux is U^3.8 / 233847 kg/m/s. */
INLINE float obscurity_of_saltation(float flux) {
    return pow(233847 * flux, 5 / 3.8f) / 1.1e8f;
}

/* log V = 2.845 - 0.773 log M, for a mass flux M in g/m2/s (Matsuzawa and Takeuchi 2002). */
INLINE float obscurity_of_suspension(float concentration, float speed) {
    return pow(1000 * concentration * speed, 0.773f) / exp10(2.845f);
}

/* Fills in the points of one level: with 0 for those in another rank's block. */
kernel void find_obscurities(Layout block, global float *obscurities,
                             global const RoadPoint *points, int count, int level,
                             global const float *u, global const float *v, global const float *w,
                             global const float *concentrations, SEGMENTS,
                             global const Surface *surfaces, global const SaltationFlux *fluxes,
                             float cell) {
    const size_t index = get_global_id(0);
    if (index >= (size_t)count || points[index].level != level) {
        return;
    }
    const Layout grid = domain_of(block);
    const int3 foot = vload3(0, points[index].cell);
    const float3 centre = convert_float3(foot) + 0.5f;
    const int surface =
        is_in_block(block, centre) ? segment_in(grid, ground, columns, foot) : SEGMENT_OUTSIDE;
    obscurities[index] = 0;
    if (surface >= 0) {
        global const Surface *here = surfaces + surface;
        const float eye = fmin(here->height + fmax(EYE_HEIGHT / cell, 0.5f), here->ceiling - 0.5f);
        const int below = max((int)(eye - 0.5f), foot.z);
        const int above = min(below + 1, here->ceiling - 1);
        const float concentration = mix(concentrations[at(grid, foot.x, foot.y, below)],
                                        concentrations[at(grid, foot.x, foot.y, above)],
                                        clamp(eye - 0.5f - below, 0.0f, 1.0f));
        const float3 wind = sample_wind(grid, u, v, w, (float3)(centre.xy, eye));
        const float3 flux = vload3(0, fluxes[surface].flux);
        obscurities[index] = fmax(obscurity_of_saltation(sqrt(dot(flux, flux))),
                                  obscurity_of_suspension(concentration, sqrt(dot(wind, wind))));
    }
}

kernel void count_poor_visibility(global VisibilityRecord *records, global const RoadPoint *points,
                                  global const float *obscurities, int count, float seconds) {
    const size_t index = get_global_id(0);
    if (index < (size_t)count) {
        float worst = 0;
        for (int back = 0; back <= points[index].reach; back++) {
            worst = fmax(worst, obscurities[index - back]);
        }
        records[index].obscurity = fmax(records[index].obscurity, worst);
        records[index].poor_microseconds +=
            worst * points[index].visibility > 1 ? (long)(1e6f * seconds) : 0;
    }
}
