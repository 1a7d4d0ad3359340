/* The light of a winter afternoon. Colours are linear until `develop`. */
#include "uniforms.glsl"

const vec3 sunlight = vec3(1.62, 1.30, 0.80);
const vec3 skylight = vec3(0.29, 0.41, 0.63);
const vec3 groundlight = vec3(0.40, 0.40, 0.43);
const vec3 haze = vec3(0.60, 0.68, 0.79);

/* A gamma of 2 stands in for sRGB's: a square root is far cheaper than a power on a CPU. */
vec3 to_linear(vec3 colour) {
    return colour * colour;
}

/* Leaves the mid-tones alone and rolls the highlights off, so that sunlit snow keeps its shape. */
vec3 develop(vec3 light) {
    vec3 excess = clamp(light - 0.6, 0.0, 0.8);
    return sqrt(min(light, 1.4) - excess * excess * 0.625);
}

float haze_share(vec3 position) {
    vec3 sight = position - eye;
    float clear_range = 3.0 * focus_distance + 8.0 * subject_radius;
    float squared = dot(sight, sight);
    return squared / (squared + clear_range * clear_range);
}
