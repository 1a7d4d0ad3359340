/* Lays the undisturbed wind over the ground: beyond the sides, and at the start inside too. */
#include "models/wind/shared.h"

#include "models/wind/inflow_eddies.cl"
#include "models/wind/rim.cl"

/* As a share of the domain's height. */
#define LARGEST_EDDY 0.3f

/* Each block gives its own part, and zeroes. */
kernel void find_edge_ground(Layout block, global float *edge_ground, global const uchar *open_x,
                             global const uchar *open_y) {
    const int3 whole = whole_of(block);
    const int side = get_global_id(1);
    const int along = get_global_id(0);
    const bool along_x = side < 2;
    if (side < (HAS_Y ? 4 : 2) && along < (along_x ? whole.y : whole.x)) {
        const int3 face =
            along_x ? (int3)(side * whole.x, along, 0) : (int3)(along, side % 2 * whole.y, 0);
        edge_ground[place_on_rim(whole, side, face)] =
            is_in_block(block, convert_float3(face))
                ? closed_height(block, (along_x ? open_x : open_y) +
                                           at_cell(block, face - offset_of(block)))
                : 0;
    }
}

/* The ground is known along the sides, where no building should stand. Between them it is their
 * mean by inverse distance, which is exact for a plane. */
INLINE float ground_at(Layout grid, global const float *edge_ground, int3 own) {
    const int3 size = whole_of(grid);
    const int3 cell = own + offset_of(grid);
    const int3 inside = clamp(cell, (int3)0, size - 1);
    float sum = 0;
    float total = 1e-12f;
    for (int side = 0; side < (HAS_Y ? 4 : 2); side++) {
        const bool along_x = side < 2;
        const int edge = side % 2 * (along_x ? size.x : size.y);
        const float height = edge_ground[place_on_rim(size, side, inside)];
        const float beyond = (along_x ? cell.x : cell.y) + 0.5f - edge;
        const float weight = height < size.z ? 1 / larger(side % 2 ? -beyond : beyond, 1e-5f) : 0;
        sum += weight * height;
        total += weight;
    }
    return sum / total;
}

INLINE Air air_at(Layout grid, global const float4 *profile, float height) {
    const float row = clamp(height + 0.5f, 0.0f, grid.size[AXIS_Z] + 1.0f) * PROFILE_ROWS;
    const float4 mixed = mix(profile[(int)row], profile[(int)row + 1], row - (int)row);
    const Air air = {mixed.x, mixed.y, mixed.z, mixed.w};
    return air;
}

INLINE float3 wind_at(Layout grid, InflowParameters parameters, Air air, int3 cell, float height) {
    const float2 along = vload2(0, parameters.direction);
    const float2 across = (float2)(-along.y, along.x);
    float3 wind = (float3)(air.speed, 0, 0);
    if (parameters.eddies) {
        const float2 plan = convert_float2((cell + offset_of(grid)).xy) + 0.5f -
                            0.5f * convert_float2(whole_of(grid).xy);
        const float3 place =
            (float3)(dot(plan, along) - parameters.travelled, dot(plan, across), height);
        wind += sqrt(air.energy) *
                surface_layer_eddies(place, LARGEST_EDDY * grid.size[AXIS_Z], parameters.seed);
    }
    return (float3)(wind.x * along + wind.y * across, wind.z);
}

/* Of an end in `ends`, a bit each. Only those in `eddying` get eddies. Unless `nested` is null, it
 * has the mean wind. */
kernel void find_inflow_values(Layout grid, global InflowValue *inflow_values,
                               global const float *edge_ground, global const float4 *profile,
                               global const NestedValue *nested, InflowParameters parameters,
                               int axis, int ends, int eddying) {
    const SideItem item = item_of_side(grid, axis);
    for (int end = 0; item.exists && end < 2; end++) {
        if (ends >> end & 1) {
            const int3 unit = (int3)(axis == AXIS_X, axis == AXIS_Y, axis == AXIS_Z);
            const int3 cell = item.cell + unit * (end ? grid.size[axis] : -1);
            const float height = cell.z + 0.5f - ground_at(grid, edge_ground, cell);
            const Air air = air_at(grid, profile, height);
            parameters.eddies = eddying >> end & 1;
            const float3 wind = wind_at(grid, parameters, air, cell, height);
            InflowValue inflow_value = {{wind.x, wind.y, wind.z}, air.energy, air.dissipation};
            if (nested) {
                const float3 eddies =
                    wind - air.speed * (float3)(vload2(0, parameters.direction), 0);
                inflow_value = nested[place_on_boundary(whole_of(grid), 2 * axis + end,
                                                        cell + offset_of(grid))]
                                   .beyond;
                vstore3(vload3(0, inflow_value.velocity) + eddies, 0, inflow_value.velocity);
            }
            inflow_values[2 * item.number + end] = inflow_value;
        }
    }
}

/* These three take a column of cells an item, and one column more along x and y for their faces. */
INLINE bool item_is_column(Layout grid) {
    return item_is_within(grid.size[AXIS_X] + 1, grid.size[AXIS_Y] + HAS_Y, 1);
}

kernel void fill_with_wind(Layout grid, global float *u, global float *v, global float *w,
                           global const uchar *free_x, global const uchar *free_y,
                           global const uchar *free_z, global const float *edge_ground,
                           global const float4 *profile, InflowParameters parameters) {
    int3 cell = item_of_box();
    const float ground = item_is_column(grid) ? ground_at(grid, edge_ground, cell) : 0;
    for (; item_is_column(grid) && cell.z < grid.size[AXIS_Z]; cell.z++) {
        const Index i = at_cell(grid, cell);
        const float height = cell.z + 0.5f - ground;
        const float3 wind = wind_at(grid, parameters, air_at(grid, profile, height), cell, height);
        u[i] = free_x[i] ? wind.x : 0;
        if (HAS_Y) {
            v[i] = free_y[i] ? wind.y : 0;
        }
        w[i] = free_z[i] ? wind.z : 0;
    }
}

kernel void fill_with_turbulence(Layout grid, global float *energy, global float *dissipation,
                                 global const float *edge_ground, global const float4 *profile) {
    int3 cell = item_of_box();
    const float ground = item_is_column(grid) ? ground_at(grid, edge_ground, cell) : 0;
    for (; item_is_column(grid) && cell.z < grid.size[AXIS_Z]; cell.z++) {
        const Air air = air_at(grid, profile, cell.z + 0.5f - ground);
        energy[at_cell(grid, cell)] = air.energy;
        dissipation[at_cell(grid, cell)] = air.dissipation;
    }
}

/* The viscosity, over h, of the eddies that the ground keeps too small for the grid: the log law's,
 * times the share of the stress that they carry, which is a half at `reach` cells. */
kernel void find_ground_mixing(Layout grid, global float *mixing, global const float *edge_ground,
                               global const float4 *profile, float reach) {
    int3 cell = item_of_box();
    const float ground = item_is_column(grid) ? ground_at(grid, edge_ground, cell) : 0;
    for (; item_is_column(grid) && cell.z < grid.size[AXIS_Z]; cell.z++) {
        const float height = larger(cell.z + 0.5f - ground, LEAST_MIXING_HEIGHT);
        const float ratio = height * height / (reach * reach);
        mixing[at_cell(grid, cell)] =
            KARMAN * air_at(grid, profile, height).friction * height / (1 + ratio * ratio);
    }
}
