#include "ring.glsl"

uniform vec3 paint;

in vec3 position;

out vec4 pixel;

void main() {
    pixel = vec4(with_ring(paint, position), 1.0);
    /* The underside of the snow is in the ground. */
    if (side_inset(position) < 0.0 || position.z < 0.0 || position.z > domain.z) {
        discard;
    }
}
