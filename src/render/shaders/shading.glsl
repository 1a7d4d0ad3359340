/* The light that reaches a surface. */
#include "daylight.glsl"
#include "ground.glsl"
#include "levels.glsl"

uniform sampler2DShadow shadow_map;
uniform sampler2DShadow near_shadow_map;
uniform sampler2D skyline_map;

const vec3 snow_albedo = vec3(0.93, 0.94, 0.96);

/* A millimetre already shows; about two centimetres hide everything. */
float hiding(float depth) {
    return sqrt(clamp(depth / min(0.02, 0.25 * cell), 0.0, 1.0));
}

/* Where to look in the shadow map. Stepping off the surface keeps it from
 * shadowing itself. */
vec3 shadow_place_of(vec3 position, vec3 normal) {
    return (to_sun * vec4(position + normal * (1.5 * shadow_texel), 1.0)).xyz * 0.5 + 0.5;
}

float lit_share(sampler2DShadow map, vec3 place) {
    place.z = min(place.z, 1.0);
#ifdef FINE
    vec2 texel = 1.0 / vec2(textureSize(map, 0));
    float sum = 0.0;
    for (int tap = 0; tap < 4; tap++) {
        vec2 offset = vec2(tap & 1, tap >> 1) - 0.5;
        sum += texture(map, place + vec3(offset * texel * 1.2, 0.0));
    }
    return sum / 4.0;
#else
    return texture(map, place);
#endif
}

/* Round the finest level the sharper map takes over. */
float sun_share(vec3 place, vec3 position, vec3 normal) {
#ifdef NESTED
    vec3 near = (to_near_sun * vec4(position + normal * (1.5 * near_shadow_texel), 1.0)).xyz;
    float weight = clamp(20.0 * (0.99 - max(max(abs(near.x), abs(near.y)), abs(near.z))), 0.0, 1.0);
    return mix(lit_share(shadow_map, place), lit_share(near_shadow_map, near * 0.5 + 0.5), weight);
#else
    return lit_share(shadow_map, place);
#endif
}

float sky_share(vec3 position) {
    float skyline = textureLod(skyline_map, plan_place(position), 0.0).r;
    float above = skyline - max(position.z - ground_at(position.xy).w, 0.0) / skyline_height;
    return has_obstacles ? 1.0 - clamp(1.2 * above, 0.0, 0.6) : 1.0;
}

/* Lamps cast no shadows. Their light wraps a little round edges, as that off the snow would. */
vec3 lamplight(vec3 position, vec3 normal) {
    vec3 sum = vec3(0.0);
    for (int lamp = 0; lamp < lamp_count; lamp++) {
        vec3 towards = (lamp_places[lamp].xyz - position) / lamp_places[lamp].w;
        float squared = dot(towards, towards) + 1e-6;
        float facing = max(0.15 + 0.85 * dot(normal, towards) * inversesqrt(squared), 0.0);
        sum += lamp_lights[lamp].rgb * (facing / (1.0 + squared));
    }
    return sum;
}

vec3 illumination(vec3 position, vec3 normal, float sun_seen, float sky_seen) {
    vec3 ambient = mix(groundlight, skylight, 0.5 + 0.5 * normal.z) * daylight;
    return ambient * sky_seen + sunlight * (max(dot(normal, sun), 0.0) * sun_seen) +
           lamplight(position, normal);
}
