/* The plane of a 2D world and some of the earth below it, as a strip of two triangles. */
#include "uniforms.glsl"

out vec3 position;

void main() {
    position = domain * vec3(gl_VertexID & 1, 0.5, (gl_VertexID >> 1) * 2 - 1);
    gl_Position = to_clip * vec4(position, 1.0);
}
