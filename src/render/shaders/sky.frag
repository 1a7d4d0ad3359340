/* Sky, thin cloud and far hills, all fading into the haze at the horizon. */
#include "daylight.glsl"

uniform sampler2D noise_map;

in vec2 clip;

out vec4 pixel;

/* The hills' height round the compass. Whole multiples of the angle close the circle. */
float ridge(float angle) {
    return 0.45 + 0.25 * sin(5.0 * angle + 1.0) + 0.16 * sin(13.0 * angle) +
           0.07 * sin(29.0 * angle + 2.0) + 0.03 * sin(71.0 * angle);
}

vec3 with_hills(vec3 light, vec3 sight) {
    const vec3 hill = vec3(0.20, 0.30, 0.49);
    float angle = atan(sight.y, sight.x);
    float pixel_angle = focus_span / (focus_distance * pixels.y);
    for (int range = 0; range < 2; range++) {
        float height = (0.06 - 0.028 * float(range)) * ridge(angle + 2.3 * float(range));
        float shown = clamp((height - sight.z) / pixel_angle, 0.0, 1.0);
        float clearness = clamp(sight.z * (14.0 + 26.0 * float(range)), 0.0, 1.0);
        light = mix(light, mix(haze, hill, clearness), shown);
    }
    return light;
}

void main() {
    const vec3 zenith = vec3(0.06, 0.17, 0.44);
    const vec3 cloud = vec3(0.66, 0.69, 0.75);
    vec3 sight = normalize(forward * focus_distance + screen_offset(clip));
    float height = abs(sight.z);
    vec3 light = mix(haze, zenith, height / (height + 0.14));

    float glow = max(dot(sight, sun), 0.0);
    glow *= glow;
    glow *= glow;
    light += sunlight * (0.35 * glow * glow * min(6.0 * height, 1.0) / daylight);

    if (has_ground) {
        float billow = textureLod(noise_map, 0.09 * sight.xy / (height + 0.12), 0.0).a;
        light = mix(light, cloud, 0.6 * smoothstep(0.42, 0.9, billow) * min(9.0 * height, 1.0));
        light = with_hills(light, sight);
    }
    pixel = vec4(develop(light * daylight), 1.0);
}
