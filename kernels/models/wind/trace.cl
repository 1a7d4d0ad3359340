/* MacCormack's scheme, semi-Lagrangian (Selle et al. 2008): look back along the wind; look forward
 * again in the result; correct by half of what that round trip lost; and clamp to the values that
 * were looked back at, which makes any step stable. Positions are in cells. */
#ifndef MODELS_WIND_TRACE_CL
#define MODELS_WIND_TRACE_CL

#include "grid/sample.cl"

INLINE float inside_along(Layout grid, int axis, float place) {
    const float size = grid.size[axis];
    const float wrapped = grid.periodic[axis] ? place - size * floor(place / size) : place;
    /* Written so that NaN becomes 0. */
    return wrapped > 0 ? (wrapped < size ? wrapped : size) : 0;
}

INLINE float3 brought_inside(Layout grid, float3 position) {
    return (float3)(inside_along(grid, AXIS_X, position.x),
                    HAS_Y ? inside_along(grid, AXIS_Y, position.y) : 0.5f,
                    inside_along(grid, AXIS_Z, position.z));
}

#endif
