#include "uniforms.glsl"

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 normal;
layout(location = 2) in float depth;

out vec3 position;
out float share;
out float light;

void main() {
    const float lift = 3e-4; /* wins over the bed, however thin the snow */
    position = vertex_position;
    share = depth / deep_snow;
    /* Enough to show the shape, and too little to be misread as depth. */
    light = min(0.95 + 0.15 * dot(normal, sun), 1.0) * (0.85 + 0.15 * normal.z);
    gl_Position = to_clip * vec4(mix(position, eye, lift), 1.0);
}
