/* The maps of colour_map.c, a row of the texture each. */
const int speed_map = 0;
const int depth_map = 3;

uniform sampler2D colour_maps;

vec3 colour_map(int map, float share) {
    return texelFetch(colour_maps, ivec2(clamp(share, 0.0, 1.0) * 255.0 + 0.5, map), 0).rgb;
}
