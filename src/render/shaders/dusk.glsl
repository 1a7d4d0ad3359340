#include "uniforms.glsl"

/* What lies behind a 2D world: dusk, against which snow and sand stand out, or night for dye to glow in. */
vec3 dusk(float height) {
    if (has_grains && !has_snow) {
        return mix(vec3(0.34, 0.25, 0.33), vec3(0.08, 0.11, 0.23), height / domain.z);
    }
    vec3 low_sky = has_snow ? vec3(0.33, 0.42, 0.57) : vec3(0.035, 0.04, 0.075);
    vec3 high_sky = has_snow ? vec3(0.13, 0.20, 0.36) : vec3(0.01, 0.012, 0.03);
    return mix(low_sky, high_sky, height / domain.z);
}
