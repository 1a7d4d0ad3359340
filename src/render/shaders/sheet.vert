/* A rectangle of the slice, as a strip of two triangles. */
#include "dusk.glsl"

uniform vec3 corner;
uniform vec3 across;
uniform vec3 upwards;

out vec3 position;
out vec2 place;
out vec3 behind;

void main() {
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    position = corner + across * place.x + upwards * place.y;
    behind = dusk(position.z);
    gl_Position = to_clip * vec4(position, 1.0);
}
