/* A wisp is a ribbon that faces the eye. */
#include "uniforms.glsl"

layout(points) in;
layout(triangle_strip, max_vertices = 4) out;

in vec4 head[];

out vec2 offset; /* from the middle, from -1 to 1: towards the head, and upwards on the screen */
flat out float opacity;

void main() {
    vec3 from = gl_in[0].gl_Position.xyz;
    vec3 to = head[0].xyz;
    float depth = is_flat ? 1.0 : dot(to - eye, forward) / focus_distance;
    /* Those near the eye would fill the screen, and those at the sides would show the domain. */
    float shown = head[0].w * smoothstep(0.15, 0.4, depth) *
                  clamp(side_inset(to) / (is_flat ? cell : 6.0 * cell), 0.0, 1.0);
    if (shown < 0.04 || from == to) {
        return;
    }
    vec3 across = across_sight(to - from, to);
    across *= (dot(across, up) < 0.0 ? -1.0 : 1.0) *
              max(0.5 * gl_in[0].gl_Position.w, 1.2 * depth * pixel_size());
    for (int corner = 0; corner < 4; corner++) {
        offset = vec2(corner >> 1, corner & 1) * 2.0 - 1.0;
        opacity = shown;
        gl_Position = to_clip * vec4((corner < 2 ? from : to) + across * offset.y, 1.0);
        EmitVertex();
    }
}
