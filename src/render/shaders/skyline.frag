/* The mean height of the solids nearby, with the nearest counting most. */
#include "uniforms.glsl"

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
            float height = textureLod(plan_map, clip * 0.5 + 0.5 + vec2(x, y) * stride, 0.0).a;
            sum += nearness * nearness * max(height, 0.0);
            total_weight += nearness * nearness;
        }
    }
    texel = vec4(sum / (total_weight * skyline_height));
}
