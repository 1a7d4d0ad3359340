/* Dye and heat: a float4 for each cell of a grid DETAIL times finer than the wind's, with no
 * ghosts. Positions are in the wind's cells, and `dt_over_h` is dt over their size. */
#include "models/wind/shared.h"
#include "models/wind/trace.cl"

INLINE int3 fine_size(Layout grid) {
    return size_of(grid) * (int3)(DETAIL, HAS_Y ? DETAIL : 1, DETAIL);
}

INLINE bool is_fine_cell(Layout grid, int3 cell) {
    const int3 size = fine_size(grid);
    return (cell.x < size.x) & (cell.y < size.y) & (cell.z < size.z);
}

INLINE Index fine_index(Layout grid, int3 cell) {
    const int3 size = fine_size(grid);
    return cell.x + (Index)size.x * (cell.y + (Index)size.y * cell.z);
}

INLINE float3 centre_of(int3 cell) {
    const float3 centre = (convert_float3(cell) + 0.5f) * (1.0f / DETAIL);
    return (float3)(centre.x, HAS_Y ? centre.y : 0.5f, centre.z);
}

typedef struct Sample {
    float4 value;
    float4 least; /* of the cells that it was taken between */
    float4 most;
} Sample;

INLINE Sample blend(Sample a, Sample b, float share) {
    const Sample both = {a.value + share * (b.value - a.value),
                         select(a.least, b.least, b.least < a.least),
                         select(a.most, b.most, b.most > a.most)};
    return both;
}

/* The two cells along an axis that a place lies between. */
typedef struct Between {
    int low;
    int high;
    float share;
} Between;

INLINE Between between(Layout grid, int axis, float place) {
    const int last = grid.size[axis] * DETAIL - 1;
    const int high = (int)(place * DETAIL + 0.5f);
    const Between cells = {high > 0              ? high - 1
                           : grid.periodic[axis] ? last
                                                 : 0,
                           high <= last          ? high
                           : grid.periodic[axis] ? 0
                                                 : last,
                           place * DETAIL + 0.5f - high};
    return cells;
}

INLINE Sample sample_line(Layout grid, global const float4 *values, Between x, int y, int z) {
    global const float4 *row = values + fine_index(grid, (int3)(0, y, z));
    const Sample low = {row[x.low], row[x.low], row[x.low]};
    const Sample high = {row[x.high], row[x.high], row[x.high]};
    return blend(low, high, x.share);
}

INLINE Sample sample_sheet(Layout grid, global const float4 *values, Between x, int y, Between z) {
    return blend(sample_line(grid, values, x, y, z.low), sample_line(grid, values, x, y, z.high),
                 z.share);
}

INLINE Sample sample_tracers(Layout grid, global const float4 *values, float3 position) {
    const float3 inside = brought_inside(grid, position);
    const Between x = between(grid, AXIS_X, inside.x);
    const Between y = between(grid, AXIS_Y, inside.y);
    const Between z = between(grid, AXIS_Z, inside.z);
    return HAS_Y ? blend(sample_sheet(grid, values, x, y.low, z),
                         sample_sheet(grid, values, x, y.high, z), y.share)
                 : sample_sheet(grid, values, x, 0, z);
}

/* Leaves each cell's path over the step in `paths`, for the correction. */
kernel void trace_back(Layout grid, global float4 *guess, global float4 *paths,
                       global const float4 *values, global const float *u, global const float *v,
                       global const float *w, float dt_over_h) {
    const int3 cell = item_of_box();
    if (is_fine_cell(grid, cell)) {
        const float3 path = dt_over_h * sample_wind(grid, u, v, w, centre_of(cell));
        guess[fine_index(grid, cell)] = sample_tracers(grid, values, centre_of(cell) - path).value;
        paths[fine_index(grid, cell)] = (float4)(path, 0);
    }
}

INLINE bool comes_from_outside(Layout grid, float3 from, int open_sides) {
    const int crossed = (from.x < 0) | (from.x > grid.size[AXIS_X]) << 1 | (from.y < 0) << 2 |
                        (from.y > grid.size[AXIS_Y]) << 3 | (from.z < 0) << 4 |
                        (from.z > grid.size[AXIS_Z]) << 5;
    return crossed & open_sides;
}

/* Replaces the paths by the new values. Air that blows in is clean and cold. */
kernel void correct_trace(Layout grid, global float4 *paths, global const float4 *guess,
                          global const float4 *values, int open_sides, float dye_kept,
                          float heat_kept) {
    const int3 cell = item_of_box();
    if (!is_fine_cell(grid, cell)) {
        return;
    }
    const Index i = fine_index(grid, cell);
    const float3 path = paths[i].xyz;
    const float3 from = centre_of(cell) - path;
    const Sample source = sample_tracers(grid, values, from);
    const float4 returned = sample_tracers(grid, guess, centre_of(cell) + path).value;
    const float4 corrected = source.value + 0.5f * (values[i] - returned);
    const float4 raised = select(corrected, source.least, corrected < source.least);
    const float4 kept = (float4)(dye_kept, dye_kept, dye_kept, heat_kept);
    paths[i] = one_if(!comes_from_outside(grid, from - 0.5f * path, open_sides)) * kept *
               select(raised, source.most, raised > source.most);
}

/* The blob's corner and size are in fine cells. Nothing is laid inside solids. */
kernel void lay_tracers(Layout grid, global float4 *values, global const uchar *open_x,
                        global const uchar *open_z, Blob blob) {
    if (!item_is_within(blob.size[AXIS_X], blob.size[AXIS_Y], blob.size[AXIS_Z])) {
        return;
    }
    const int3 cell = item_of_box() + vload3(0, blob.corner);
    const float3 offset = (centre_of(cell) - vload3(0, blob.centre)) / blob.radius;
    const Index i = at_cell(grid, convert_int3(centre_of(cell)));
    if (open_x[i] | open_x[i + 1] | open_z[i] | open_z[i + stride(grid, AXIS_Z)]) {
        values[fine_index(grid, cell)] += vload4(0, blob.amount) * exp(-dot(offset, offset));
    }
}

/* `gain` is m/s for each kelvin. */
kernel void lift_warm_air(Layout grid, global float *w, global const uchar *free,
                          global const float4 *values, float gain) {
    if (item_is_within(grid.size[AXIS_X], grid.size[AXIS_Y], grid.size[AXIS_Z] + 1) &&
        free[item_in(grid)]) {
        const float3 face = convert_float3(item_of_box()) + (float3)(0.5f, 0.5f, 0);
        w[item_in(grid)] += gain * sample_tracers(grid, values, face).value.w;
    }
}
