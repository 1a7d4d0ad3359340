/* How hard the wind drags on the snow surface, and how much snow it can carry there. */
#ifndef MODELS_SNOW_FRICTION_CL
#define MODELS_SNOW_FRICTION_CL

#include "grid/constants.h"
#include "models/snow/surface.cl"

/* How many times over the trend between two readings of the wind is carried on, and the factors by
 * which that may change the friction. */
#define TREND_REACH 5.0f
#define LARGEST_RISE 1.2f
#define LARGEST_FALL 1.5f

/* Of Sørensen's flux. It centres that on Tabler's field law between 8 and 15 m/s. */
#define FLUX_CALIBRATION 0.87f

typedef struct SurfaceShear {
    float friction; /* m/s */
    float3 heading; /* a unit vector along the snow surface, or zero */
} SurfaceShear;

INLINE float slope_along(global const Surface *surfaces, global const Surface *here, int axis) {
    const bool behind = is_joined(surfaces, here, 2 * axis);
    const bool ahead = is_joined(surfaces, here, 2 * axis + 1);
    const float rise = (behind ? drop_towards(surfaces, here, 2 * axis) : 0) -
                       (ahead ? drop_towards(surfaces, here, 2 * axis + 1) : 0);
    return behind && ahead ? 0.5f * rise : rise;
}

INLINE float3 wind_in_cell(Layout grid, global const float *u, global const float *v,
                           global const float *w, Index i) {
    return 0.5f * (float3)(u[i] + u[i + 1], HAS_Y ? v[i] + v[i + stride(grid, AXIS_Y)] : 0,
                           w[i] + w[i + stride(grid, AXIS_Z)]);
}

/* In cells above the snow surface. */
#define READING_HEIGHTS ((float3)(0.5f, 1.5f, 2.5f))

typedef struct Readings {
    float3 low, middle, high;
} Readings;

/* Clear of the cell that the snow surface cuts, the wind is interpolated in the logarithm of the
 * height. A straight line would fall short by an amount that depends on where the snow surface lies
 * in its voxel, and so build terraces. */
INLINE Readings read_wind(Layout grid, global const float *u, global const float *v,
                          global const float *w, global const Surface *here) {
    const int level = (int)here->height;
    float3 winds[4];
    for (int rise = 0; rise < 4; rise++) {
        const int z = min(level + rise, here->ceiling - 1);
        winds[rise] =
            wind_in_cell(grid, u, v, w, at(grid, here->cell[AXIS_X], here->cell[AXIS_Y], z));
    }
    const float3 centres = level + READING_HEIGHTS - here->height;
    const float4 logs = log((float4)(READING_HEIGHTS.s12 / centres.s12, 1 + 1 / centres.s12));
    const Readings readings = {mix(winds[0], winds[1], here->height - level),
                               mix(winds[1], winds[2], logs.s0 / logs.s2),
                               mix(winds[2], winds[3], logs.s1 / logs.s3)};
    return readings;
}

/* The log law gives one friction velocity at every height only in a wind at equilibrium. In a wake
 * it gives less the lower it is read, and over a crest more. That trend is carried on to the snow
 * surface.
 */
INLINE float friction_by_trend(float middle, float high) {
    return middle > 0 ? middle / clamp(1 + TREND_REACH * (high / middle - 1), 1 / LARGEST_RISE,
                                       LARGEST_FALL)
                      : 0;
}

/* Wind that comes down on the snow surface, or is faster there than above, is the thin jet under a
 * vortex, such as the one that digs a moat round a building. It drags much harder than the log law
 * says. */
INLINE float friction_in_jet(float low, float middle, float downwash) {
    return 2 * (low + downwash - fmax(middle, 0.0f));
}

/* The wind leaves a snow surface that falls away by more than about 15 degrees. Behind a ridge that
 * is only a few cells long the grid's wind follows it, and would sweep the lee side bare. */
INLINE float exposure_of(float3 heading) {
    return 1 - 0.6f * smoothstep(0.25f, 0.5f, -heading.z);
}

/* Snow goes the way of the lowest reading. */
INLINE SurfaceShear shear_on(Layout grid, global const float *u, global const float *v,
                             global const float *w, global const Surface *surfaces,
                             global const Surface *here, const SaltationParameters *parameters) {
    const float3 upward = (float3)(-slope_along(surfaces, here, AXIS_X),
                                   HAS_Y ? -slope_along(surfaces, here, AXIS_Y) : 0, 1);
    const float3 normal = upward / sqrt(dot(upward, upward));
    const Readings wind = read_wind(grid, u, v, w, here);
    const float3 along = wind.low - normal * dot(normal, wind.low);
    const float speed = sqrt(dot(along, along));
    if (!(speed > 1e-6f && speed < 1e6f)) {
        const SurfaceShear none = {0};
        return none;
    }
    const float3 heading = along / speed;
    const float3 law = KARMAN / log(1 + READING_HEIGHTS * (normal.z / parameters->roughness));
    const float3 by_law = law * (float3)(speed, dot(heading, wind.middle), dot(heading, wind.high));
    const float downwash = law.s2 * fmax(-fmax(wind.high.z, dot(normal, wind.high)), 0.0f);
    const float friction = fmax(friction_by_trend(by_law.s1, by_law.s2),
                                friction_in_jet(by_law.s0, by_law.s1, downwash));
    const SurfaceShear shear = {parameters->stress_share * exposure_of(heading) * friction,
                                heading};
    return shear;
}

/* On a snow surface that rises at this slope, up which grains must be pushed. Downhill it is no
 * lower: the bonds between grains hold snow, more than their weight does. */
INLINE float threshold_on(float rise, const SaltationParameters *parameters) {
    const float hold = (1 + rise / parameters->repose) / sqrt(1 + rise * rise);
    return parameters->threshold * sqrt(fmax(hold, 1.0f));
}

/* The saturated flux, in kg/m/s (Sørensen 2004). */
INLINE float saturated_flux(float friction, float threshold,
                            const SaltationParameters *parameters) {
    if (friction <= threshold) {
        return 0;
    }
    const float r = threshold / friction;
    return FLUX_CALIBRATION * parameters->air_over_gravity * friction * friction * friction *
           (1 - r * r) * (2.6f + r * (2 + 2.5f * r));
}

#endif
