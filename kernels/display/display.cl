/* What a frame shows, in metres from the domain's lowest corner, and what probes measure. */
#include "common/random.cl"
#include "common/sample.cl"
#include "snow/shared.h"

/* Takes the slots in a scattered order, so that any leading part of them is a fair sample. */
kernel void show_flakes(global float4 *shown, int count, global const Flake *flakes, uint capacity,
                        float cell) {
    if (get_global_id(0) < (size_t)count) {
        const uint prime = 2654435761u;
        const uint slot = (ulong)get_global_id(0) * prime % capacity;
        const Flake flake = flakes[slot];
        const float size = flake.amount ? 1 - unit_of(scramble(slot)) : 0;
        shown[get_global_id(0)] = (float4)(flake.x * cell, flake.y * cell, flake.z * cell, size);
    }
}

/* Arrows stand at cell centres, `spacing` cells apart, starting in the second layer. */
kernel void show_arrows(Layout grid, global float8 *arrows, int count_x, int count_y, int count_z,
                        int spacing, global const float *u, global const float *v,
                        global const float *w, global const uchar *open_x,
                        global const uchar *open_z, float cell) {
    if (!item_is_within(count_x, count_y, count_z)) {
        return;
    }
    const int3 item = item_of_box();
    const int3 margin = (size_of(grid) - 1 - ((int3)(count_x, count_y, count_z) - 1) * spacing) / 2;
    const int3 place = item * spacing + (int3)(margin.xy, min(margin.z, 1));
    const Index i = at_cell(grid, place);
    const float3 centre = convert_float3(place) + 0.5f;
    const float3 wind = sample_wind(grid, u, v, w, centre);
    const bool in_air = open_x[i] | open_x[i + 1] | open_z[i] | open_z[i + stride(grid, AXIS_Z)];
    arrows[item.x + count_x * (item.y + count_y * item.z)] =
        (float8)(centre * cell, spacing * cell, wind, in_air ? length(wind) : -1);
}

/* Replaces each point, given in cells, by the wind there. */
kernel void probe_wind(Layout grid, global float4 *points, int count, global const float *u,
                       global const float *v, global const float *w) {
    if (get_global_id(0) < (size_t)count) {
        const float3 wind = sample_wind(grid, u, v, w, points[get_global_id(0)].xyz);
        points[get_global_id(0)] = (float4)(wind, 0);
    }
}
