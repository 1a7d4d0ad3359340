/* What a free body needs to know of the air and the snow. */
#include "grid/sample.cl"
#include "models/movers/shared.h"
#include "models/snow/surface.cl"

INLINE int3 cell_holding(Layout grid, float3 place) {
    return clamp(convert_int3(place), (int3)0, size_of(grid) - 1);
}

INLINE bool is_in_air(Layout grid, global const uchar *open_z, float3 place) {
    return place.z > 0 && open_z[at_cell(grid, cell_holding(grid, place)) + stride(grid, AXIS_Z)];
}

static void touch_air(Layout block, global SamplePoints *points, global const float *u,
                      global const float *v, global const float *w, global const uchar *open_z,
                      float3 centre, float reach) {
    const Layout grid = domain_of(block);
    for (int index = 0; index < PAIR_COUNT; index++) {
        const float3 way = (float3)(index % 3 - 1, index / 3 % 3 - 1, index / 9 - 1);
        const bool is_used = HAS_Y | (way.y == 0);
        for (int end = 0; end < 2; end++) {
            const float3 place = centre + way * ((2 * end - 1) * reach / length(way));
            const bool counts =
                is_used && is_in_block(block, place) && is_in_air(grid, open_z, place);
            vstore4(counts ? (float4)(sample_wind(grid, u, v, w, place), 1) : 0, 0,
                    points->winds[index][end]);
        }
    }
}

static float2 touch_snow(Layout grid, global const Surface *surfaces, SEGMENTS, float3 place) {
    int3 cell = cell_holding(grid, place);
    while (segment_in(grid, ground, columns, cell) == SEGMENT_SOLID &&
           cell.z + 1 < min((int)place.z + 3, grid.size[AXIS_Z])) {
        cell.z++;
    }
    const int segment = segment_in(grid, ground, columns, cell);
    const bool is_below = segment >= 0 && surfaces[segment].floor < place.z + STEEPEST_SLOPE;
    return (float2)(surface_height_of(surfaces, segment),
                    is_below ? surfaces[segment].height - surfaces[segment].floor : 0);
}

/* `surfaces` is null in a world without snow. */
kernel void touch(Layout block, global SamplePoints *points, int slot, global const float *u,
                  global const float *v, global const float *w, global const uchar *open_z,
                  global const Surface *surfaces, SEGMENTS, BodyStencil stencil) {
    if (get_global_id(0) > 0) {
        return;
    }
    const float3 centre = vload3(0, stencil.centre);
    touch_air(block, points + slot, u, v, w, open_z, centre, stencil.reach);
    for (int index = 0; index < PATCH_COUNT; index++) {
        const int2 column =
            vload2(0, stencil.patch.first) +
            stencil.patch.spacing * (int2)(index % PATCH_WIDTH, index / PATCH_WIDTH);
        const float3 place = (float3)(convert_float2(column), centre.z);
        const bool counts = surfaces && is_in_block(block, place);
        vstore2(counts ? touch_snow(domain_of(block), surfaces, ground, columns, place) : 0, 0,
                points[slot].snow[index]);
    }
}

/* The air at a body moves with it, so the wind is the mean over a sphere round it, in which the
 * body's own potential flow cancels. Opposite points count together or not at all. */
static float3 wind_round(global const SamplePoints *points) {
    float4 paired = 0;
    float4 single = 0;
    for (int index = 0; index < PAIR_COUNT; index++) {
        const float4 sum = vload4(0, points->winds[index][0]) + vload4(0, points->winds[index][1]);
        paired += sum.w == 2 ? sum : 0;
        single += sum;
    }
    return paired.w > 0 ? paired.xyz / paired.w : single.xyz / fmax(single.w, 1);
}

kernel void sample_body(global BodySample *samples, global const SamplePoints *points, int slot,
                        SurfacePatch patch) {
    if (get_global_id(0) == 0) {
        vstore3(wind_round(points + slot), 0, samples[slot].wind);
        samples[slot].patch = patch;
        for (int index = 0; index < PATCH_COUNT; index++) {
            vstore2(vload2(0, points[slot].snow[index]), 0, samples[slot].snow[index]);
        }
    }
}
