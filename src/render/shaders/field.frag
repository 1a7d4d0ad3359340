#include "colour_map.glsl"
#include "levels.glsl"
#include "ring.glsl"

uniform sampler2D sheet_map;
uniform int map;
uniform int level;

in vec3 position;
in vec2 place;

out vec4 pixel;

void main() {
    const vec3 in_solids = vec3(0.35, 0.36, 0.4);
    vec4 texel = textureLod(sheet_map, place, 0.0);
    pixel = vec4(with_ring(mix(in_solids, colour_map(map, texel.r), texel.a), position), 1.0);
    pixel *= level_opacity(level, position);
}
