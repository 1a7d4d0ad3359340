/* Spindrift that passes from one nested grid to another, by way of the columns' reports. The flakes
 * that leave a column in one step become one. */
#include "models/snow/flake.cl"
#include "models/snow/nesting/mapping.cl"

/* A place in a column is packed into one word, in so many steps along x, y and z. */
#define PLACE_STEPS ((float3)(0x1p8f, 0x1p8f, 0x1p16f))

/* A heavier flake might overflow the deposits of the surface that it lands on. */
#define HEAVIEST_FLAKE (16.0f * FULL_VOXEL)

INLINE uint packed(Layout grid, float3 position) {
    const float3 shares =
        (float3)(position.xy - floor(position.xy), position.z / grid.size[AXIS_Z]);
    const uint3 steps = convert_uint3(fmin(shares * PLACE_STEPS, PLACE_STEPS - 1));
    return steps.z << 16 | steps.y << 8 | steps.x;
}

INLINE float3 unpacked(uint place, int2 column, int height) {
    const float3 shares =
        ((float3)(place & 0xff, place >> 8 & 0xff, place >> 16) + 0.5f) / PLACE_STEPS;
    return (float3)(convert_float2(column) + shares.xy, shares.z * height);
}

INLINE bool is_inside(float3 position, const int *size) {
    return all(position > 0 & position < convert_float3(vload3(0, size)));
}

/* The sides of a nested grid stop its spindrift, which then lies right on them. */
INLINE bool is_on_side(Layout grid, float3 position) {
    const float2 end =
        (float2)(place_in(grid.size[AXIS_X] - 1, 1), place_in(grid.size[AXIS_Y] - 1, 1));
    return any(position.xy <= 0 | position.xy >= end);
}

/* A finer grid lies clear of the sides, so the column tells which grid its flake is for. */
INLINE bool is_for_finer(int2 column, const int *size) {
    return !is_at_side(column, vload2(0, size));
}

/* Takes out the flakes that have reached the other grid. */
kernel void send_spindrift(Layout grid, global Flake *flakes, global uint *free_slots,
                           uint capacity, global uint *counters, global ColumnReport *reports,
                           GridMapping mapping) {
    const uint slot = get_global_id(0);
    if (slot >= capacity || !flakes[slot].amount) {
        return;
    }
    const Flake flake = flakes[slot];
    const float3 position = (float3)(flake.x, flake.y, flake.z);
    if (mapping.is_finer ? is_inside(mapped(&mapping, position), mapping.size)
                         : is_on_side(grid, position)) {
        global ColumnReport *report = reports + column_of(grid, convert_int3(position));
        atomic_add(&report->spindrift, flake.amount);
        atomic_max(&report->place, packed(grid, position));
        book(counters, mapping.is_finer ? ACCOUNT_TO_FINER : ACCOUNT_TO_COARSER, flake.amount);
        free_slot(flakes, free_slots, slot);
    }
}

/* The flake that the work item's column of the other grid sends to this block, with no amount if
 * there is none. `from` leads here from that grid, and `to` back. */
INLINE Flake arriving_flake(Layout block, global const ColumnReport *reports,
                            const GridMapping *from, const GridMapping *to) {
    const Flake none = {0};
    const int index = get_global_id(0);
    const int2 column = (int2)(index % to->size[AXIS_X], index / to->size[AXIS_X]);
    if (column.y >= to->size[AXIS_Y] || !reports[index].spindrift ||
        is_for_finer(column, to->size) != from->is_finer) {
        return none;
    }
    const float3 there = unpacked(reports[index].place, column, to->size[AXIS_Z]);
    const int3 last = whole_of(block) - 1;
    const float3 end = (float3)(place_in(last.x, 1), place_in(last.y, 1), place_in(last.z, 1));
    const float3 position = clamp(mapped(from, there), (float3)0, end);
    Flake flake = {position.x, position.y, position.z, 0};
    const float units = from->scale * from->scale * from->scale;
    flake.amount = fmin(reports[index].spindrift * units + chance_of(flake), HEAVIEST_FLAKE);
    return is_in_block(block, position) ? flake : none;
}

kernel void count_arriving_spindrift(Layout block, global ColumnReport *reports,
                                     global uint *counters, GridMapping from, GridMapping to) {
    if (arriving_flake(block, reports, &from, &to).amount) {
        reports[get_global_id(0)].queued = atomic_inc(counters + COUNTER_EDGE_INJECTED);
    }
}

/* All get slots or none; what does not stays in transit. A flake that finds itself in a solid
 * starts from the top of that. */
kernel void receive_spindrift(Layout block, global const ColumnReport *reports,
                              global Flake *flakes, global const uint *free_slots,
                              global uint *counters, global const int *segments, GridMapping from,
                              GridMapping to) {
    Flake flake = arriving_flake(block, reports, &from, &to);
    if (!flake.amount || counters[COUNTER_EDGE_INJECTED] > free_slots[0]) {
        return;
    }
    const Layout grid = domain_of(block);
    while (flake.z < grid.size[AXIS_Z] - 1 &&
           segments[at(grid, (int)flake.x, (int)flake.y, (int)flake.z)] == SEGMENT_SOLID) {
        flake.z = floor(flake.z) + 1;
    }
    flakes[slot_for_injected(free_slots, reports[get_global_id(0)].queued)] = flake;
    book(counters, to.is_finer ? ACCOUNT_TO_FINER : ACCOUNT_TO_COARSER, -(long)flake.amount);
}
