/* The light of a winter afternoon. Colours are linear until `develop`. */
#include "uniforms.glsl"

const vec3 skylight = vec3(0.30, 0.43, 0.67);
const vec3 groundlight = vec3(0.40, 0.40, 0.43);
const vec3 haze = vec3(0.55, 0.63, 0.79);

/* A gamma of 2 stands in for sRGB's: a square root is far cheaper than a power on a CPU. */
vec3 to_linear(vec3 colour) {
    return colour * colour;
}

/* Leaves the mid-tones alone and rolls the highlights off, so that sunlit snow keeps its shape. */
vec3 develop(vec3 light) {
    vec3 excess = max(light - 0.66, 0.0);
    return sqrt(light - excess * excess / (excess + 0.44));
}

vec3 in_haze(vec3 light, float share) {
    return mix(light, haze * daylight, share);
}

float haze_share(vec3 position) {
    vec3 sight = position - eye;
    float clear_range = 3.5 * focus_distance + 4.0 * subject_radius;
    float squared = dot(sight, sight);
    return squared / (squared + clear_range * clear_range);
}
