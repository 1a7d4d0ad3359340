/* The slice, as a strip of two triangles. */
#include "dusk.glsl"

uniform int axis;
uniform float share;

out vec3 position;
out vec2 place;
out vec3 behind;

void main() {
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec3 corner = vec3(place, share);
    position = domain * (axis == 0 ? corner.zxy : axis == 1 ? corner.xzy : corner);
    behind = dusk(position.z);
    gl_Position = to_clip * vec4(position, 1.0);
}
