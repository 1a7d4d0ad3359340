/* The ground's normal and height, which without a terrain are those of the plane z = 0. */
#include "uniforms.glsl"

uniform sampler2D ground_map;

/* The map's texels are at the columns' centres, and half a cell further out at the sides. */
vec4 ground_at(vec2 place) {
    if (!has_terrain) {
        return vec4(0.0, 0.0, 1.0, 0.0);
    }
    vec2 texels = vec2(textureSize(ground_map, 0));
    vec2 cells = place / cell;
    vec2 texel = max(min(cells + 0.5, 2.0 * cells), 2.0 * cells + 3.0 - texels);
    return textureLod(ground_map, (texel + 0.5) / texels, 0.0);
}
