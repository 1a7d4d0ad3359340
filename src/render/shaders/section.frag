#include "ring.glsl"

in vec3 position;
in vec3 colour;

out vec4 pixel;

void main() {
    pixel = vec4(with_ring(colour, position), 1.0);
    /* The underside of the snow is in the ground. */
    if (side_inset(position) < 0.0 || position.z < 0.0 || position.z > domain.z) {
        discard;
    }
}
