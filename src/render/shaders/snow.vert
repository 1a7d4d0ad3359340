#include "cover_vertex.glsl"

uniform sampler2D plan_map;

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;

out float sky_seen;
out float haziness;

void main() {
    const vec3 zenith = vec3(0.0, 0.0, 1.0);
    const float lift = 3e-4; /* wins over the bed, however thin the snow */
    vec3 at = vertex_position;
    sky_seen = sky_share(at);
    haziness = haze_share(at);

    vec4 plan = textureLod(plan_map, plan_place(at), 0.0);
    if (plan.a > 0.0 && at.z > plan.a - cell) {
        emit(at, vertex_normal, plan.rgb, at.z - plan.a, lift);
        return;
    }
    /* The cut edge of the snow is eased into the land. */
    float inside = smoothstep(land_overlap + 0.6, land_overlap + 4.0, side_inset(at) / cell);
    if (land_depth > 0.0 && at.z > 0.0) {
        at.z = mix(land_depth, at.z, inside);
    } else {
        inside = 1.0;
    }
    emit(at, mix(zenith, vertex_normal, inside * hiding(at.z)), earth, at.z, lift);
}
