/* The wind between its faces. Positions are in cells from the domain's lowest corner. */
#ifndef GRID_SAMPLE_CL
#define GRID_SAMPLE_CL

#include "grid/grid.cl"

INLINE float sample_row(global const float *row, Index plane, float3 share) {
    return mix(mix(row[0], row[1], share.x), mix(row[plane], row[plane + 1], share.x), share.z);
}

/* Interpolates a field whose element (0, 0, 0) lies at `node`. */
INLINE float sample_field(Layout grid, global const float *field, float3 node, float3 position) {
    const float3 corner = floor(position - node);
    const float3 share = position - node - corner;
    global const float *row = field + at(grid, corner.x, HAS_Y ? corner.y : 0, corner.z);
    const Index plane = stride(grid, AXIS_Z);
    const float near = sample_row(row, plane, share);
    return HAS_Y ? mix(near, sample_row(row + stride(grid, AXIS_Y), plane, share), share.y) : near;
}

INLINE float3 sample_wind(Layout grid, global const float *u, global const float *v,
                          global const float *w, float3 position) {
    const float3 inside = clamp(position, (float3)0, convert_float3(size_of(grid)));
    return (float3)(sample_field(grid, u, (float3)(0, 0.5f, 0.5f), inside),
                    HAS_Y ? sample_field(grid, v, (float3)(0.5f, 0, 0.5f), inside) : 0,
                    sample_field(grid, w, (float3)(0.5f, 0.5f, 0), inside));
}

/* One component on a face of `axis`. For the face's own, this is a mean of the same value. */
INLINE float on_face(Layout grid, global const float *q, int component, int axis, Index i) {
    const Index own = component == axis ? 0 : stride(grid, component);
    const Index back = component == axis ? 0 : stride(grid, axis);
    return 0.25f * (q[i] + q[i + own] + q[i - back] + q[i + own - back]);
}

INLINE float3 wind_on_face(Layout grid, global const float *u, global const float *v,
                           global const float *w, int axis, Index i) {
    return (float3)(on_face(grid, u, AXIS_X, axis, i),
                    HAS_Y ? on_face(grid, v, AXIS_Y, axis, i) : 0,
                    on_face(grid, w, AXIS_Z, axis, i));
}

#endif
