/* Colours snow, and of the rest what faces up and is near a bed. */
#include "bed.glsl"
#include "tint.glsl"

uniform bool is_snow;

out vec4 pixel;

void main() {
    vec3 facing = gl_FrontFacing ? normal : -normal;
    vec2 bed = bed_near(position);
    pixel = tinted(bed_colour(bed.y), facing);
    bool is_bed = facing.z > 0.3 && abs(bed.x - position.z) < 1.5 * cell;
    if (!is_snow && (!is_bed || side_inset(position) < 0.0)) {
        discard;
    }
}
