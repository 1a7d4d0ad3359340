/* The three faces of a voxel that the eye can see, shrunk so that what it lines shows through. */
#include "uniforms.glsl"

layout(points) in;
layout(triangle_strip, max_vertices = 12) out;

flat out vec3 colour;

void face(vec3 centre, vec3 a, vec3 b, float light) {
    const vec3 green = vec3(0.22, 0.85, 0.52);
    for (int corner = 0; corner < 4; corner++) {
        vec2 side = vec2(corner & 1, corner >> 1) * 2.0 - 1.0;
        colour = green * light;
        gl_Position = to_clip * vec4(centre + side.x * a + side.y * b, 1.0);
        EmitVertex();
    }
    EndPrimitive();
}

void main() {
    vec3 centre = gl_in[0].gl_Position.xyz;
    float reach = (is_flat ? 0.4 : 0.17) * gl_in[0].gl_Position.w;
    if (reach == 0.0) {
        return;
    }
    vec3 near = reach * (2.0 * step(centre, eye) - 1.0);
    vec3 x = vec3(near.x, 0.0, 0.0);
    vec3 y = vec3(0.0, near.y, 0.0);
    vec3 z = vec3(0.0, 0.0, near.z);
    face(centre + y, x, z, is_flat ? 1.0 : 0.75);
    if (!is_flat) {
        face(centre + x, y, z, 0.55);
        face(centre + z, x, y, 1.0);
    }
}
