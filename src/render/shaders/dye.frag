/* In 2D the dye brings its own background, which saves blending a whole screen. */
#include "levels.glsl"
#include "ring.glsl"

uniform sampler2D sheet_map;
uniform int level;
uniform bool has_inset; /* the next level shows its own dye */

in vec3 position;
in vec2 place;
in vec3 behind;

out vec4 pixel;

void main() {
    vec4 dye = textureLod(sheet_map, place, 0.0);
#ifdef NESTED
    dye *= level_opacity(level, position) - (has_inset ? level_opacity(level + 1, position) : 0.0);
#endif
    pixel = is_flat ? vec4(with_ring(dye.rgb + behind * (1.0 - dye.a), position), 1.0) : dye;
}
