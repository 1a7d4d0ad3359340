/* Eddies for the wind that arrives: a frozen field without divergence, the curl of smooth noise in
 * several sizes. It is a function of place and seed alone, so it has no state and never repeats. */
#ifndef WIND_EDDIES_CL
#define WIND_EDDIES_CL

#include "common/random.cl"

/* In cells, the spacing of the finest noise; each further size is twice the last. */
#define FINEST_EDDY 2.5f
#define EDDY_SIZES 4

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

/* Each component has a variance of 1. The noise's lattice is turned askew, so that no line along
 * the wind stays on its nodes. Speeds grow as the cube root of the size (Kolmogorov), up to eddies
 * that are about as tall as their height. */
INLINE float3 eddies_at(float3 place, float height, uint seed) {
    const float3 first = (float3)(6, 2, 3) / 7;
    const float3 second = (float3)(-3, 6, 2) / 7;
    const float3 third = cross(first, second);
    const float3 turned = (float3)(dot(first, place), dot(second, place), dot(third, place));
    float3 sum = 0;
    float variance = 0;
    float size = FINEST_EDDY;
    float strength = 1;
    for (int index = 0; index < EDDY_SIZES; index++, size *= 2, strength *= 1.26f) {
        const float weight = strength * smaller(2 * larger(height, 0.5f) / size, 1);
        sum += weight * swirl(turned / size, scramble(seed + index));
        variance += weight * weight;
    }
    return (sum.x * first + sum.y * second + sum.z * third) * rsqrt(variance * SWIRL_VARIANCE);
}

/* Along, across and up, for k = 1. As in a surface layer, the eddies are stretched along the wind,
 * k is shared about 5 : 3 : 2, and slow air rises, which carries the stress ROOT_C_MU k. */
INLINE float3 surface_layer_eddies(float3 place, float height, uint seed) {
    const float3 unit = eddies_at(place * (float3)(0.5f, 0.85f, 1), height, seed);
    const float up = 0.63f;
    const float coupled = ROOT_C_MU / up;
    return (float3)(sqrt(1 - coupled * coupled) * unit.x - coupled * unit.z, 0.77f * unit.y,
                    up * unit.z);
}

#endif
