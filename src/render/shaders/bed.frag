/* Colours snow, and of the rest what faces up and is near a bed. */
#include "bed.glsl"
#include "tint.glsl"

uniform bool is_snow;

out vec4 pixel;

void main() {
    vec3 facing = gl_FrontFacing ? normal : -normal;
    vec3 own = into_level(level, position);
    vec2 bed = bed_near(own);
    bool faces_up = facing.z > 0.3;
    /* Shading the cut edges of a dusting would speckle the colours. */
    pixel = tinted(bed_colour(bed.y), faces_up ? facing : vec3(0.0, 0.0, 1.0));
    bool is_bed = faces_up && abs(bed.x - own.z) < 1.5 * levels[level].cell;
    if (!is_snow && (!is_bed || side_inset(position) < 0.0)) {
        discard;
    }
#ifdef NESTED
    /* A level has no beds within the next, so that one fades out beyond its own sides. */
    if (level > 0) {
        pixel.a = smoothstep(-levels[level - 1].cell, 0.0, level_inset(level, position));
    }
    if (pixel.a == 0.0 || level_at(position) > level) {
        discard;
    }
#endif
}
