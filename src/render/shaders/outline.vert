/* The twelve edges of each level, as lines: four along each axis. */
#include "levels.glsl"

void main() {
    vec3 corner = vec3(gl_VertexID & 1, gl_VertexID >> 1 & 1, gl_VertexID >> 2 & 1);
    int level = gl_VertexID / 24;
    int axis = gl_VertexID % 24 >> 3;
    corner = axis == 0 ? corner : axis == 1 ? corner.zxy : corner.yzx;
    gl_Position = to_clip * vec4(out_of_level(level, corner * levels[level].size), 1.0);
}
