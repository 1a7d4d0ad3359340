/* A plane model's picture. Where it can, it brings its own background, as the dye does. */
#include "ring.glsl"

uniform sampler2D sheet_map;
uniform bool is_crisp;
uniform bool is_opaque;

in vec3 position;
in vec2 place;
in vec3 behind;

out vec4 pixel;

/* Texels are blended only within a pixel of their edges, so squares stay even at any zoom. */
vec2 sharpen(vec2 at) {
    vec2 size = vec2(textureSize(sheet_map, 0));
    vec2 texel = at * size;
    vec2 edge = floor(texel + 0.5);
    return (edge + clamp((texel - edge) / min(fwidth(texel), 1.0), -0.5, 0.5)) / size;
}

void main() {
    vec4 paint = textureLod(sheet_map, is_crisp ? sharpen(place) : place, 0.0);
    paint += is_opaque ? vec4(behind, 1.0) * (1.0 - paint.a) : vec4(0.0);
    pixel = vec4(with_ring(paint.rgb / max(paint.a, 1e-3), position) * paint.a, paint.a);
}
