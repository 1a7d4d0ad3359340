#include "daylight.glsl"

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec3 colour;

invariant gl_Position; /* two programs share this shader, and must agree on depth */

out vec3 position;
out vec3 normal;
flat out vec3 albedo;

void main() {
    position = vertex_position;
    normal = vertex_normal;
    albedo = to_linear(colour);
    gl_Position = to_clip * vec4(position, 1.0);
}
