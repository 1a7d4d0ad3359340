/* Snow of any depth, down to none, and what it lies on. */
#include "ring.glsl"
#include "shading.glsl"

uniform sampler2D noise_map;

in vec3 position;
in vec3 normal;
in vec3 shadow_place;
in vec4 bed;

out vec4 pixel;

void main() {
    const vec3 snow = vec3(0.93, 0.94, 0.96);
    const vec3 dry_grass = vec3(1.25, 1.25, 0.9);
    /* Turned off the axes to hide the tiling, and sheared so that steep faces get grain too. */
    const mat3x2 to_grain = mat3x2(0.8, 0.6, -0.6, 0.8, 0.7, -0.6);
    vec4 grain = texture(noise_map, to_grain * position / (2.6 * subject_radius)) - 0.5;

    /* A dusting gathers in the hollows first. */
    float cover = clamp(bed.a * 2.2 - 0.6 - (1.1 * grain.b + 0.4 * grain.a), 0.0, 1.0);
    cover *= min(8.0 * bed.a, 1.0);
    vec3 bare = bed.rgb * (1.0 + 0.7 * grain.b) * mix(vec3(1.0), dry_grass, 2.0 * grain.a);

    float roughness = 0.22 + 0.9 * min(1.0 - normal.z, 0.6);
    vec3 facing = normalize(normal + vec3(grain.rg * roughness, 0.0));
    float sky_seen = sky_share(plan_place(position), position.z);
    vec3 light = mix(bare, snow, cover) * illumination(facing, sun_share(shadow_place), sky_seen);
    pixel = vec4(with_ring(develop(through_haze(light, position)), position), 1.0);
}
