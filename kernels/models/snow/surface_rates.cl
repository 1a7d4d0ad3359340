/* How fast the snow surface moves. Floats that are not negative are ordered as their bits are. */
#include "models/snow/shared.h"

kernel void measure_surface_rates(global Surface *surfaces, global const SaltationFlux *fluxes,
                                  global const SurfaceWind *winds, int count,
                                  global const float *overflow, global uint *readings) {
    const int first = get_global_id(0) * SURFACES_PER_READER;
    float move = 0;
    float growth = 0;
    float flux = 0;
    float depth = 0;
    float shift = 0;
    for (int index = first; index < min(first + SURFACES_PER_READER, count); index++) {
        const float3 saltation = vload3(0, fluxes[index].flux);
        move = fmax(move, fabs(surfaces[index].height - surfaces[index].sampled_height));
        growth = fmax(growth, fabs(fluxes[index].growth));
        flux = fmax(flux, dot(saltation, saltation));
        depth = fmax(depth, surfaces[index].height - surfaces[index].floor);
        shift = fmax(shift, fabs(surfaces[index].height - winds[index].height));
        surfaces[index].sampled_height = surfaces[index].height;
    }
    atomic_max(readings + READING_MOVE, as_uint(move));
    atomic_max(readings + READING_GROWTH, as_uint(growth));
    atomic_max(readings + READING_FLUX, as_uint(sqrt(flux)));
    atomic_max(readings + READING_DEPTH, as_uint(depth));
    atomic_max(readings + READING_SHIFT, as_uint(shift));
    atomic_max(readings + READING_OVERFLOW, as_uint(*overflow));
}
