/* Eddies for the wind that arrives: a frozen field, the curl of smooth noise in several sizes.
 * It is a function of place and seed alone, so it has no state and never repeats. */
#ifndef MODELS_WIND_INFLOW_EDDIES_CL
#define MODELS_WIND_INFLOW_EDDIES_CL

#include "grid/random.cl"

/* The noise comes in up to this many spacings, each half the last, but none under so many cells:
 * the grid would only wipe those out. */
#define EDDY_SIZES 4
#define FINEST_EDDY 2.5f

/* The mean square of one component of `swirl`: two derivatives, each of (1/3) (12/5) (26/35)^2. */
#define SWIRL_VARIANCE 0.883f

/* The curl of three fields that pass smoothly through a value in (-1, 1) at each whole point. */
INLINE float3 swirl(float3 place, uint seed) {
    const float3 corner = floor(place);
    const int3 whole = convert_int3(corner);
    const float3 part = place - corner;
    const float3 rise = part * part * (3 - 2 * part);
    const float3 slope = 6 * part * (1 - part);
    float3 curl = 0;
    for (int index = 0; index < 8; index++) {
        const int3 end = (int3)(index & 1, index >> 1 & 1, index >> 2);
        const uint3 point = as_uint3(whole + end);
        const uint bits =
            scramble(seed + point.x * 0x9e3779b9u + point.y * 0xc13fa9a9u + point.z * 0x91e10da5u);
        const float3 value =
            convert_float3((uint3)(bits, bits >> 10, bits >> 20) & 1023) * (2.0f / 1023) - 1;
        const float3 sign = convert_float3(2 * end - 1);
        const float3 weight = 0.5f + sign * (rise - 0.5f);
        curl += cross(sign * slope * weight.yzx * weight.zxy, value);
    }
    return curl;
}

/* Each component has a variance of 1. Speeds grow as the cube root of the size (Kolmogorov), but
 * the ground blocks the rise of eddies that are larger than their height. The noise's lattice is
 * turned askew, so that no line along the wind stays on its nodes. */
INLINE float3 eddies_at(float3 place, float largest, uint seed) {
    const float3 first = (float3)(6, 2, 3) / 7;
    const float3 second = (float3)(-3, 6, 2) / 7;
    const float3 third = cross(first, second);
    const float3 turned = (float3)(dot(first, place), dot(second, place), dot(third, place));
    float3 sum = 0;
    float3 variance = 0;
    float size = larger(largest, FINEST_EDDY);
    float strength = 1;
    for (int index = 0; index < EDDY_SIZES && size >= FINEST_EDDY; index++) {
        const float3 weight =
            strength * (float3)(1, 1, smaller(2 * larger(place.z, 0.5f) / size, 1));
        const float3 curl = swirl(turned / size, scramble(seed + index));
        sum += weight * (curl.x * first + curl.y * second + curl.z * third);
        variance += weight * weight;
        size /= 2;
        strength /= 1.26f;
    }
    return sum * rsqrt(variance * SWIRL_VARIANCE);
}

/* Along, across and up, for k = 1. As in a surface layer, the eddies are stretched along the wind,
 * k is shared about 5 : 3 : 2, and slow air rises, which carries the stress ROOT_C_MU k. In
 * `place`, z is the height above the ground. */
INLINE float3 surface_layer_eddies(float3 place, float largest, uint seed) {
    const float3 unit = eddies_at(place * (float3)(0.5f, 0.85f, 1), largest, seed);
    const float up = 0.63f;
    const float coupled = ROOT_C_MU / up;
    return (float3)(sqrt(1 - coupled * coupled) * unit.x - coupled * unit.z, 0.77f * unit.y,
                    up * unit.z);
}

#endif
