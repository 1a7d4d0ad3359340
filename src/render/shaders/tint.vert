/* A surface that is coloured by a number, and so is hardly lit. */
#include "uniforms.glsl"

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in float vertex_depth;

/* Along the line of sight, as in cover_vertex.glsl. */
uniform float lift = 3e-4;

out vec3 position;
out vec3 normal;
out float depth; /* of the snow, if this is snow */

void main() {
    position = vertex_position;
    normal = vertex_normal;
    depth = vertex_depth;
    gl_Position = to_clip * vec4(mix(position, eye, lift), 1.0);
}
