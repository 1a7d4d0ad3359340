#include "colour_map.glsl"
#include "ring.glsl"

in vec3 position;
in float share;
in float light;

out vec4 pixel;

void main() {
    pixel = vec4(with_ring(colour_map(depth_map, share) * light, position), 1.0);
}
