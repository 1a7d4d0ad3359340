#include "uniforms.glsl"

/* Marks a surface where the brush's sphere cuts it. Amber shows on snow and on earth alike. */
vec3 with_ring(vec3 colour, vec3 position) {
    const vec3 amber = vec3(1.0, 0.55, 0.1);
    float reach = distance(position, ring_centre);
    float pixel = fwidth(reach) + 1e-3 * ring_radius + 1e-9;
    float line = clamp(1.5 * line_scale() - abs(reach - ring_radius) / pixel, 0.0, 1.0);
    return mix(colour, amber, ring_radius > 0.0 ? line * ring_strength : 0.0);
}
