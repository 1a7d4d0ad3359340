/* Cuts a triangle with the plane of a 2D world, and draws the cut as a line or hangs a curtain from
 * it. The cut runs from the edge that leaves the near side to the one that comes back, so the
 * curtain's winding says whether the surface faces up or down. */
#include "colour_map.glsl"
#include "uniforms.glsl"

layout(triangles) in;
layout(triangle_strip, max_vertices = 4) out;

uniform float edge_pixels; /* the width of the line; 0 for the curtain */
uniform bool shows_depth;
uniform vec3 paint;

out vec3 position;
out vec3 colour;

/* Points carry the depth of snow as w. */
void emit(vec4 at) {
    position = at.xyz;
    colour = shows_depth && edge_pixels == 0.0 ? colour_map(depth_map, at.w / deep_snow) : paint;
    gl_Position = to_clip * vec4(position, 1.0);
    EmitVertex();
}

/* Both triangles at an edge give the near end first, so they get the same point to the bit. */
vec4 crossing(vec4 near, vec4 far, float plane) {
    return mix(near, far, (plane - near.y) / (far.y - near.y));
}

void main() {
    float plane = 0.5 * domain.y;
    vec4 start = vec4(0.0);
    vec4 end = vec4(0.0);
    for (int edge = 0; edge < 3; edge++) {
        vec4 from = gl_in[edge].gl_Position;
        vec4 to = gl_in[(edge + 1) % 3].gl_Position;
        if (from.y < plane && to.y >= plane) {
            start = crossing(from, to, plane);
        } else if (to.y < plane && from.y >= plane) {
            end = crossing(to, from, plane);
        }
    }
    if (start.xyz == end.xyz) {
        return;
    }
    if (edge_pixels > 0.0) {
        float half_width = 0.5 * edge_pixels * pixel_size();
        vec4 side = vec4(across_sight(end.xyz - start.xyz, start.xyz) * half_width, 0.0);
        emit(start + side);
        emit(start - side);
        emit(end + side);
        emit(end - side);
    } else {
        emit(start);
        emit(vec4(start.xy, min(start.z, 0.0), start.w));
        emit(end);
        emit(vec4(end.xy, min(end.z, 0.0), end.w));
    }
}
