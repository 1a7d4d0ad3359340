/* Behind and around a 2D world. */
#include "dusk.glsl"
#include "ring.glsl"

in vec2 clip;

out vec4 pixel;

void main() {
    const vec3 earth = vec3(0.27, 0.23, 0.20);
    const vec3 surround = vec3(0.07, 0.09, 0.14);
    vec3 position = eye + forward * focus_distance + screen_offset(clip);

    vec3 colour = dusk(position.z);
    if (position.z < 0.0) {
        float faded = has_ground && has_snow ? min(-8.0 * position.z / domain.z, 1.0) : 1.0;
        colour = mix(earth, surround, faded);
    }
    if (side_inset(position) < 0.0 || position.z > domain.z) {
        colour = surround;
    }
    pixel = vec4(with_ring(colour, position), 1.0);
}
