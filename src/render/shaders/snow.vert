#include "cover_vertex.glsl"

uniform sampler2D plan_map;

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in float vertex_depth; /* given on a terrain */

out float sky_seen;
out float haziness;

/* Blending texels follows a slope exactly, but across an edge it would invent a ramp. */
vec4 solid_below(vec3 at) {
    vec2 place = clamp(plan_place(at), 0.0, 0.9999);
    vec2 texels = vec2(textureSize(plan_map, 0));
    vec4 blended = textureLod(plan_map, place, 0.0);
    vec4 nearest = texelFetch(plan_map, ivec2(place * texels), 0);
    bool is_slope = nearest.a > 0.0 && abs(blended.a - nearest.a) < 2.0 * plan_width / texels.x;
    return is_slope ? blended : nearest;
}

void main() {
    const float lift = 3e-4; /* wins over the bed, however thin the snow */
    vec3 at = vertex_position;
    sky_seen = sky_share(at);
    haziness = haze_share(at);

    vec4 plan = solid_below(at);
    vec4 ground = ground_at(at.xy);
    if (plan.a > max(ground.w, 0.0) && at.z > plan.a - cell_at(at)) {
        /* At the domain's side the snow does not end, but goes on as the land's. */
        float least_depth = side_inset(at) < 0.25 * cell ? land_depth : 0.0;
        emit(at, vertex_normal, plan.rgb, max(at.z - plan.a, least_depth), lift);
        return;
    }
    /* The cut edge of the snow is eased into the land, short of any finer level. */
    float inside = smoothstep(land_overlap + 0.6, land_overlap + 4.0, side_inset(at) / cell);
#ifdef NESTED
    inside = mix(inside, 1.0, smoothstep(-cell, 0.0, level_inset(1, at)));
#endif
    float depth = has_terrain ? vertex_depth : at.z;
    if (land_depth > 0.0 && (has_terrain || depth > 0.0)) {
        at.z = mix(ground.w + land_depth, at.z, inside);
        depth = mix(land_depth, depth, inside);
    } else {
        inside = 1.0;
    }
    emit(at, mix(ground.xyz, vertex_normal, inside * hiding(depth)), earth, depth, lift);
}
