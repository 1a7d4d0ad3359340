#include "colour_map.glsl"
#include "ring.glsl"

in vec3 position;
in vec3 normal;

/* Enough light to show the shape, and too little to be misread as a number. */
vec4 tinted(vec3 colour, vec3 facing) {
    float light = min(0.95 + 0.15 * dot(facing, sun), 1.0) * (0.85 + 0.15 * facing.z);
    return vec4(with_ring(colour * light, position), 1.0);
}
