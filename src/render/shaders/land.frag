#include "cover_fragment.glsl"

out vec4 pixel;

void main() {
    pixel = vec4(cover_colour(sky_share(position), haze_share(position)), 1.0);
}
