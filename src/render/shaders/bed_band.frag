/* In a 2D world the bed is a line, and is shown as a band that hangs from it. */
#include "bed.glsl"

in vec3 position;

out vec4 pixel;

void main() {
    const vec3 rim = vec3(0.1, 0.12, 0.18); /* parts the pale middle of the scale from the snow */
    const float reach = 7.0; /* pixels, either side of its middle */
    vec2 bed = bed_near(position);
    float inset = reach - abs((bed.x - position.z) * stretch / pixel_size() - reach + 1.0);
    pixel = vec4(mix(rim, bed_colour(bed.y), clamp(inset - 0.75, 0.0, 1.0)), 1.0);
    if (inset < 0.0) {
        discard;
    }
}
