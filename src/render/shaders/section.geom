/* Cuts a triangle with the plane of a 2D world, and draws the cut as a line or hangs a curtain from
 * it. The cut runs from the edge that leaves the near side to the one that comes back, so the
 * curtain's winding says whether the surface faces up or down. */
#include "uniforms.glsl"

layout(triangles) in;
layout(triangle_strip, max_vertices = 4) out;

uniform bool is_edge;

out vec3 position;

void emit(vec3 at) {
    position = at;
    gl_Position = to_clip * vec4(at, 1.0);
    EmitVertex();
}

/* Both triangles at an edge give the near end first, so they get the same point to the bit. */
vec3 crossing(vec3 near, vec3 far, float plane) {
    return mix(near, far, (plane - near.y) / (far.y - near.y));
}

void main() {
    float plane = 0.5 * domain.y;
    vec3 start = vec3(0.0);
    vec3 end = vec3(0.0);
    for (int edge = 0; edge < 3; edge++) {
        vec3 from = gl_in[edge].gl_Position.xyz;
        vec3 to = gl_in[(edge + 1) % 3].gl_Position.xyz;
        if (from.y < plane && to.y >= plane) {
            start = crossing(from, to, plane);
        } else if (to.y < plane && from.y >= plane) {
            end = crossing(to, from, plane);
        }
    }
    if (start == end) {
        return;
    }
    if (is_edge) {
        float half_width = 0.75 * line_scale() * focus_span / pixels.y;
        vec3 side = normalize(cross(end - start, forward)) * half_width;
        emit(start + side);
        emit(start - side);
        emit(end + side);
        emit(end - side);
    } else {
        emit(start);
        emit(vec3(start.xy, min(start.z, 0.0)));
        emit(end);
        emit(vec3(end.xy, min(end.z, 0.0)));
    }
}
