/* The mean height of the solids nearby above the ground, with the nearest counting most. */
#include "ground.glsl"

uniform sampler2D plan_map;

in vec2 clip;

out vec4 texel;

void main() {
    const int reach = 7;
    float stride = 0.6 * skyline_height / plan_width / float(reach);
    float sum = 0.0;
    float total_weight = 0.0;
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            float nearness = max(1.0 - length(vec2(x, y)) / float(reach + 1), 0.0);
            vec2 place = clip * 0.5 + 0.5 + vec2(x, y) * stride;
            float height = textureLod(plan_map, place, 0.0).a -
                           ground_at((place - plan_place(vec3(0.0))) * plan_width).w;
            sum += nearness * nearness * max(height, 0.0);
            total_weight += nearness * nearness;
        }
    }
    texel = vec4(sum / (total_weight * skyline_height));
}
