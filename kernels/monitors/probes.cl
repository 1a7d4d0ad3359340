/* The wind at points. */
#include "grid/sample.cl"
#include "monitors/shared.h"

INLINE float3 place_of(HistoryPoint point) {
    return (float3)(point.place[AXIS_X], point.place[AXIS_Y], point.place[AXIS_Z]);
}

/* Fills in one level's points in one line of a page. */
kernel void sample_points(Layout block, global float *page, int line,
                          global const HistoryPoint *points, int count, int level,
                          global const float *u, global const float *v, global const float *w) {
    const size_t point = get_global_id(0);
    if (point < (size_t)count && points[point].level == level) {
        const float3 place = place_of(points[point]);
        vstore3(is_in_block(block, place) ? sample_wind(domain_of(block), u, v, w, place) : 0,
                (size_t)line * count + point, page);
    }
}

/* How much of a cell is air. Its faces tell that best along the axis in which they differ least,
 * as that runs along any wall. */
INLINE float air_in_cell(Layout grid, global const uchar *const *open, Index i) {
    int least_difference = FACE_OPEN + 1;
    int sum = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis += HAS_Y ? 1 : 2) {
        const int low = open[axis][i];
        const int high = open[axis][i + stride(grid, axis)];
        if ((int)abs(high - low) < least_difference) {
            least_difference = abs(high - low);
            sum = low + high;
        }
    }
    return sum * (0.5f / FACE_OPEN);
}

INLINE float sample_air_share(Layout grid, global const uchar *const *open, float3 place) {
    const float3 inside = clamp(place - 0.5f, (float3)0, convert_float3(size_of(grid) - 1));
    const int3 first = convert_int3(inside);
    float share = 0;
    for (int corner = 0; corner < 8; corner++) {
        const int3 cell = first + (int3)(corner & 1, corner >> 1 & 1, corner >> 2);
        const float3 weights = 1 - fabs(inside - convert_float3(cell));
        const Index i = at_cell(grid, min(cell, size_of(grid) - 1));
        share += weights.x * weights.y * weights.z * air_in_cell(grid, open, i);
    }
    return share;
}

/* The wind at each point, and then how much of the space round it is air. */
kernel void sample_air(Layout block, global float4 *samples, global const float4 *points, int count,
                       global const float *u, global const float *v, global const float *w,
                       global const uchar *open_x, global const uchar *open_y,
                       global const uchar *open_z) {
    const size_t point = get_global_id(0);
    if (point < (size_t)count) {
        global const uchar *const open[AXIS_COUNT] = {open_x, open_y, open_z};
        const Layout grid = domain_of(block);
        const float3 place = points[point].xyz;
        samples[point] = is_in_block(block, place) ? (float4)(sample_wind(grid, u, v, w, place),
                                                              sample_air_share(grid, open, place))
                                                   : 0;
    }
}

/* The air that is sampled round a point does not blow under the snow. */
kernel void still_buried_points(Layout block, global float *page, int line,
                                global const HistoryPoint *points, int count, int level,
                                global const int *segments, global const Surface *surfaces) {
    const size_t point = get_global_id(0);
    if (point >= (size_t)count || points[point].level != level ||
        !is_in_block(block, place_of(points[point]))) {
        return;
    }
    const Layout grid = domain_of(block);
    const float3 place = (float3)(place_of(points[point]).xy, points[point].height);
    const int3 cell = clamp(convert_int3(place), 0, vload3(0, grid.size) - 1);
    const int segment = segments[at_cell(grid, cell)];
    if (segment >= 0 && surfaces[segment].mass > 0 && place.z < surfaces[segment].height) {
        vstore3((float3)0, (size_t)line * count + point, page);
    }
}
