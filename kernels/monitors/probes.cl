/* The wind at points. */
#include "grid/sample.cl"
#include "models/snow/shared.h"

/* Fills one line of a page. A point is in cells, and is followed by its height in its column. */
kernel void sample_points(Layout block, global float *page, int line, global const float4 *points,
                          int count, global const float *u, global const float *v,
                          global const float *w) {
    const size_t point = get_global_id(0);
    if (point < (size_t)count) {
        const float3 place = points[point].xyz;
        vstore3(is_in_block(block, place) ? sample_wind(domain_of(block), u, v, w, place) : 0,
                (size_t)line * count + point, page);
    }
}

/* The air that is sampled round a point does not blow under the snow. */
kernel void still_buried_points(Layout block, global float *page, int line,
                                global const float4 *points, int count, global const int *segments,
                                global const Surface *surfaces) {
    const size_t point = get_global_id(0);
    if (point >= (size_t)count || !is_in_block(block, points[point].xyz)) {
        return;
    }
    const Layout grid = domain_of(block);
    const float3 place = points[point].xyw;
    const int3 cell = clamp(convert_int3(place), 0, vload3(0, grid.size) - 1);
    const int segment = segments[at_cell(grid, cell)];
    if (segment >= 0 && surfaces[segment].mass > 0 && place.z < surfaces[segment].height) {
        vstore3((float3)0, (size_t)line * count + point, page);
    }
}
