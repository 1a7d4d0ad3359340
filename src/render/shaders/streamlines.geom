/* Widens a piece of a line into a ribbon that faces the eye. A line swells from a fine tail to a
 * blunt head, which shows the way that the wind goes. */
#include "colour_map.glsl"
#include "uniforms.glsl"

layout(lines) in;
layout(triangle_strip, max_vertices = 4) out;

in float progress[];

out vec4 paint;
out float offset; /* from the middle of the ribbon, from -1 to 1 */

void emit_end(vec4 point, float at, vec3 along) {
    float swell = min(at * (is_flat ? 1.2 : 4.0), 1.0) * min((1.0 - at) * 25.0 + 0.3, 1.0);
    float depth = is_flat ? 1.0 : dot(point.xyz - eye, forward) / focus_distance;
    float pixel = sqrt(max(depth, 0.0)) * pixel_size();
    vec3 across = across_sight(along, point.xyz);
    /* The dark end of the map would be lost against a 2D world's dusk. */
    vec3 colour = mix(colour_map(speed_map, point.w / fast_speed), vec3(1.0), is_flat ? 0.3 : 0.0);
    float half_width = pixel * (0.7 + 0.8 * swell);
    for (float side = -1.0; side <= 1.0; side += 2.0) {
        paint = vec4(colour, min(2.0 * swell, 1.0));
        offset = side;
        gl_Position = to_clip * vec4(point.xyz + across * (side * half_width), 1.0);
        EmitVertex();
    }
}

void main() {
    vec4 from = gl_in[0].gl_Position;
    vec4 to = gl_in[1].gl_Position;
    if (progress[1] > progress[0] && min(from.w, to.w) >= 0.0 && from.xyz != to.xyz) {
        emit_end(from, progress[0], to.xyz - from.xyz);
        emit_end(to, progress[1], to.xyz - from.xyz);
    }
}
