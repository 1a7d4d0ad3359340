/* The wind at fixed points, step by step. */
#include "common/sample.cl"

/* Fills one line of a page. The points are in cells. */
kernel void log_wind(Layout block, global float *page, int line, global const float *points,
                     int count, global const float *u, global const float *v,
                     global const float *w) {
    const size_t point = get_global_id(0);
    if (point < (size_t)count) {
        const float3 place = vload3(point, points);
        vstore3(is_in_block(block, place) ? sample_wind(domain_of(block), u, v, w, place) : 0,
                (size_t)line * count + point, page);
    }
}
