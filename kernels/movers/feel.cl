/* What a free body needs to know of the air and the snow. */
#include "common/sample.cl"
#include "movers/shared.h"
#include "snow/bed.cl"

INLINE int3 cell_holding(Layout grid, float3 place) {
    return clamp(convert_int3(place), (int3)0, size_of(grid) - 1);
}

INLINE bool is_in_air(Layout grid, global const uchar *open_z, float3 place) {
    return place.z > 0 && open_z[at_cell(grid, cell_holding(grid, place)) + stride(grid, AXIS_Z)];
}

/* The air at a body moves with it, so the wind is the mean over a sphere round it, in which the
 * body's own potential flow cancels. Opposite points count together or not at all. */
static float3 wind_round(Layout grid, global const float *u, global const float *v,
                         global const float *w, global const uchar *open_z, float3 centre,
                         float reach) {
    float3 paired = 0;
    float3 single = 0;
    int pairs = 0;
    int singles = 0;
    for (int index = 0; index < 13; index++) {
        const float3 way = (float3)(index % 3 - 1, index / 3 % 3 - 1, index / 9 - 1);
        const bool is_used = HAS_Y | (way.y == 0);
        float3 sum = 0;
        int count = 0;
        for (int side = -1; side <= 1 && is_used; side += 2) {
            const float3 place = centre + way * (side * reach / length(way));
            if (is_in_air(grid, open_z, place)) {
                sum += sample_wind(grid, u, v, w, place);
                count++;
            }
        }
        paired += count == 2 ? sum : 0;
        pairs += count == 2 ? 2 : 0;
        single += sum;
        singles += count;
    }
    return pairs ? paired / pairs : single / max(singles, 1);
}

/* `surfaces` is null in a world without snow. */
kernel void feel(Layout grid, global Feeling *feelings, int slot, global const float *u,
                 global const float *v, global const float *w, global const uchar *open_z,
                 global const Surface *surfaces, global const int *shafts, Feeler feeler) {
    if (get_global_id(0) > 0) {
        return;
    }
    global Feeling *feeling = feelings + slot;
    const float3 centre = vload3(0, feeler.centre);
    vstore3(wind_round(grid, u, v, w, open_z, centre, feeler.reach), 0, feeling->wind);
    feeling->patch = feeler.patch;
    feeling->patch.spacing = surfaces ? feeler.patch.spacing : 0;
    for (int index = 0; surfaces && index < PATCH_COUNT; index++) {
        const int2 column = vload2(0, feeler.patch.first) +
                            feeler.patch.spacing * (int2)(index % PATCH_WIDTH, index / PATCH_WIDTH);
        int3 cell = cell_holding(grid, (float3)(convert_float2(column), centre.z));
        while (shafts[at_cell(grid, cell)] == SHAFT_SOLID &&
               cell.z + 1 < min((int)centre.z + 3, grid.size[AXIS_Z])) {
            cell.z++;
        }
        const int shaft = shafts[at_cell(grid, cell)];
        const bool is_below = shaft >= 0 && surfaces[shaft].floor < centre.z + STEEPEST_SLOPE;
        feeling->bed[index][0] = bed_of(surfaces, shaft);
        feeling->bed[index][1] = is_below ? surfaces[shaft].height - surfaces[shaft].floor : 0;
    }
}
