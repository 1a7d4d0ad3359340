#include "tint.glsl"

in float depth;

out vec4 pixel;

void main() {
    pixel = tinted(colour_map(depth_map, depth / deep_snow), normal);
}
