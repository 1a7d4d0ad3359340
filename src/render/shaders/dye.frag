/* In 2D the dye brings its own background, which saves blending a whole screen. */
#include "ring.glsl"

uniform sampler2D sheet_map;

in vec3 position;
in vec2 place;
in vec3 behind;

out vec4 pixel;

void main() {
    vec4 dye = textureLod(sheet_map, place, 0.0);
    pixel = is_flat ? vec4(with_ring(dye.rgb + behind * (1.0 - dye.a), position), 1.0) : dye;
}
