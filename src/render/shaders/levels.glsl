/* The nested grids. Without NESTED there is only the domain's own. */
#include "uniforms.glsl"

/* From a level's frame to the domain's, and back. */
vec3 out_of_level(int level, vec3 own) {
    vec2 x_axis = levels[level].x_axis.xy;
    return levels[level].corner + vec3(mat2(x_axis, -x_axis.y, x_axis.x) * own.xy, own.z);
}

vec3 into_level(int level, vec3 position) {
#ifdef NESTED
    vec2 x_axis = levels[level].x_axis.xy;
    position -= levels[level].corner;
    position.xy *= mat2(x_axis, -x_axis.y, x_axis.x);
#endif
    return position;
}

/* How far a point lies inside a level's sides and under its top. */
float level_inset(int level, vec3 position) {
    vec3 own = into_level(level, position);
    vec3 room = levels[level].size - own;
    return min(min(min(own.x, own.y), min(room.x, room.y)), room.z);
}

/* The finest there. */
int level_at(vec3 position) {
    int finest = 0;
#ifdef NESTED
    for (int level = 1; level < level_count; level++) {
        finest = level_inset(level, position) > 0.0 ? level : finest;
    }
#endif
    return finest;
}

float cell_at(vec3 position) {
    return levels[level_at(position)].cell;
}

/* How far a level hides the one before it on the slice. It fades in over one of that one's cells. */
float level_opacity(int level, vec3 position) {
#ifdef NESTED
    if (level > 0) {
        return step(levels[level].corner.z, position.z) *
               smoothstep(0.0, levels[level - 1].cell, level_inset(level, position));
    }
#endif
    return 1.0;
}
