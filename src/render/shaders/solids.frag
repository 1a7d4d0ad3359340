#include "ring.glsl"
#include "shading.glsl"

in vec3 position;
in vec3 normal;
flat in vec3 albedo;

out vec4 pixel;

void main() {
    vec3 facing = normalize(gl_FrontFacing ? normal : -normal);
    float sun_seen = sun_share(shadow_place_of(position, facing), position, facing);
    float sky_seen = sky_share(position + vec3(facing.xy * (0.15 * skyline_height), 0.0));
    /* What reaches out of the domain lies under the same snow as the land. */
    bool is_snowy = side_inset(position) < 0.0 && facing.z > 0.7;
    vec3 light = mix(albedo, snow_albedo, is_snowy ? hiding(land_depth) : 0.0) *
                 illumination(position, facing, sun_seen, sky_seen);
    pixel = vec4(with_ring(develop(in_haze(light, haze_share(position))), position), 1.0);
}
