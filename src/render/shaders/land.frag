#include "cover_fragment.glsl"

out vec4 pixel;

void main() {
    pixel = vec4(cover_colour(sky_share(position), haze_share(position)), 1.0);
    /* A terrain goes on beyond the domain, so a faint line says where that ends. */
    float inset = side_inset(position);
    float pixels_out = -inset / max(fwidth(inset), 1e-6) / line_scale();
    pixel.rgb *= 1.0 - (has_terrain ? 0.25 * max(1.0 - abs(pixels_out - 1.0), 0.0) : 0.0);
}
