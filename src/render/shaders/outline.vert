/* The twelve edges of the domain, as lines: four along each axis. */
#include "uniforms.glsl"

void main() {
    vec3 corner = vec3(gl_VertexID & 1, gl_VertexID >> 1 & 1, gl_VertexID >> 2 & 1);
    int axis = gl_VertexID >> 3;
    corner = axis == 0 ? corner : axis == 1 ? corner.zxy : corner.yzx;
    gl_Position = to_clip * vec4(corner * domain, 1.0);
}
