/* White would be lost on sunlit snow, so in 3D a wisp is shaded underneath. */
#include "uniforms.glsl"

in vec2 offset;
flat in float opacity;

out vec4 pixel;

void main() {
    const vec3 shade = vec3(0.62, 0.69, 0.84);
    vec2 body = max(1.0 - offset * offset, 0.0);
    float shaded = is_flat ? 0.0 : clamp(-0.2 - 1.5 * offset.y, 0.0, 1.0);
    float density = body.x * body.y * (is_flat ? 0.45 : 0.7 * daylight) * (1.0 + 0.35 * offset.x);
    pixel = vec4(mix(vec3(1.0), shade, shaded), opacity * density);
}
