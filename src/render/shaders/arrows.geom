/* A flat arrow that turns about its shaft to face the eye. */
#include "colour_map.glsl"
#include "uniforms.glsl"

layout(points) in;
layout(triangle_strip, max_vertices = 6) out;

in vec4 wind[];

flat out vec3 colour;

void triangle(vec3 tip, vec3 base, vec3 half_base, vec3 paint) {
    for (int corner = -1; corner <= 1; corner++) {
        colour = paint;
        gl_Position = to_clip * vec4(corner == 0 ? tip : base + half_base * float(corner), 1.0);
        EmitVertex();
    }
    EndPrimitive();
}

void main() {
    vec3 centre = gl_in[0].gl_Position.xyz;
    float spacing = gl_in[0].gl_Position.w;
    float share = min(wind[0].w / fast_speed, 1.0);
    if (share < 0.005) {
        return;
    }
    /* The root keeps the slow air of a wake readable beside the free stream. */
    float reach = 0.5 * spacing * sqrt(share);
    vec3 along = normalize(wind[0].xyz);
    vec3 across = across_sight(along, centre);

    /* Arrows close to the eye would fill the screen, so they thin away. */
    float distance_share = is_flat ? 1.0 : dot(centre - eye, forward) / focus_distance;
    float pixel = distance_share * pixel_size();
    float width = min(0.25 * reach, 3.5 * pixel) * smoothstep(0.35, 0.6, distance_share);
    vec3 neck = centre + along * (reach - 3.0 * width);
    /* The dark end of the map would be lost against a 2D world's dusk. */
    vec3 paint = mix(colour_map(speed_map, share), vec3(1.0), is_flat ? 0.3 : 0.0);
    triangle(centre - along * reach, neck, across * (0.4 * width), paint);
    triangle(centre + along * reach, neck, across * width, paint);
}
