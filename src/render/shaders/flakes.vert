/* Real flakes would be too small to see, so their size follows the view and not the world. */
#include "uniforms.glsl"

layout(location = 0) in vec4 flake; /* position, size */

flat out float opacity;

void main() {
    const float least_pixels = 2.0;
    gl_Position = to_clip * vec4(flake.xyz, 1.0);
    float nearness = is_flat ? 1.0 : focus_distance / max(gl_Position.w, 1e-6);
    float wanted = (1.0 + 2.2 * flake.w * flake.w) * nearness * line_scale();
    gl_PointSize = clamp(wanted, least_pixels, 14.0 * line_scale());

    /* Far flakes grow faint in place of small; near ones are out of focus. Thinning them towards
     * the domain's faces keeps the snowfall from looking like a box. */
    float far_fade = min(wanted / least_pixels, 1.0);
    float near_fade = inversesqrt(max(nearness, 1.0));
    float inset = min(side_inset(flake.xyz), domain.z - flake.z);
    float edge_fade = is_flat ? 1.0 : clamp(inset / (0.2 * domain.z), 0.0, 1.0);
    opacity = 0.9 * (is_flat ? 1.0 : sqrt(daylight)) * far_fade * far_fade * near_fade * edge_fade;
    if (flake.w == 0.0 || opacity < 0.05) {
        gl_Position = clipped_away;
    }
}
