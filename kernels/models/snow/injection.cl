/* Flakes are born where snowy air flows in, evenly spaced in place and time: chance would leave
 * the bed speckled. Which slot a flake gets depends on timing, but nothing else depends on that. */
#include "models/snow/flake.cl"

/* Each gate has its own phase and sequence, from its global place. Phases in a regular pattern
 * would be a little smoother in the end, but show as stripes in the first snow. */
INLINE uint key_of(int3 cell, int side, uint seed) {
    const uint3 place = as_uint3(cell);
    return hash_of(hash_of(hash_of(hash_of(seed, side), place.x), place.y), place.z);
}

#define TOP_SIDE (2 * AXIS_Z + 1)

kernel void start_gates(global Gate *gates, int count, uint seed) {
    if (get_global_id(0) < (size_t)count) {
        global Gate *gate = gates + get_global_id(0);
        gate->owed = unit_of(key_of(vload3(0, gate->cell), gate->side, seed));
    }
}

/* The flakes that the top would have borne by now, had it always snowed. */
kernel void fill_air(Layout block, global Flake *flakes, global uint *free_slots,
                     global uint *counters, global const float *u, global const float *v,
                     global const float *w, global const int *shafts,
                     global const Surface *surfaces, global const uchar *marks, Snowfall fall,
                     int account) {
    const uint slot = get_global_id(0);
    if (slot >= fall.capacity) {
        return;
    }
    const Layout grid = domain_of(block);
    const uint columns = block.size[AXIS_X] * block.size[AXIS_Y];
    const uint age = slot / columns;
    const int3 top =
        offset_of(block) + (int3)(slot % columns % block.size[AXIS_X],
                                  slot % columns / block.size[AXIS_X], grid.size[AXIS_Z] - 1);
    const uint key = key_of(top, TOP_SIDE, fall.seed);
    const float2 share = even_point(scramble(key), ~age);
    const float z = place_in(top.z, 1) - (age + unit_of(key)) / fall.flakes_per_cell;
    const float bed = bed_of(surfaces, shafts[at_cell(grid, top)]);
    if (fall.amount && z > fmax(bed, 0.0f)) {
        const Index i = at(grid, top.x, top.y, (int)z);
        const float3 wind = wind_at(grid, u, v, w, i, (float3)(share, z - floor(z))).velocity;
        if (!is_caught(marks[i], (int)z, bed, wind, fall.fall_speed)) {
            const Flake flake = {place_in(top.x, share.x), place_in(top.y, share.y), z,
                                 fall.amount};
            flakes[slot] = flake;
            book(counters, account, fall.amount);
            return;
        }
    }
    free_slot(flakes, free_slots, slot);
}

/* The air as it would have been filled for `factor` times the snowfall or the acceleration. */
kernel void refill_air(global Flake *flakes, global uint *free_slots, global uint *counters,
                       Snowfall fall, float factor, int account) {
    global Flake *flake = flakes + get_global_id(0);
    if (get_global_id(0) >= fall.capacity || !flake->amount) {
        return;
    }
    const uint before = flake->amount;
    if (factor == 0) {
        book(counters, ACCOUNT_LEFT, before);
        free_slot(flakes, free_slots, get_global_id(0));
        return;
    }
    const uint after = (uint)clamp(before * factor + chance_of(*flake), 1.0f, (float)FULL_VOXEL);
    flake->amount = after;
    book(counters, after > before ? account : ACCOUNT_LEFT, abs_diff(after, before));
}

/* `pace` is dt / h. */
kernel void count_births(Layout grid, global Gate *gates, int count, global uint *counters,
                         global const float *u, global const float *v, global const float *w,
                         global const int *shafts, global const Surface *surfaces, Snowfall fall,
                         float pace) {
    if (get_global_id(0) >= (size_t)count) {
        return;
    }
    global Gate *gate = gates + get_global_id(0);
    const int axis = gate->side / 2;
    const int end = gate->side % 2;
    const Index i = at_cell(grid, vload3(0, gate->cell));
    global const float *normal = axis == AXIS_X ? u : axis == AXIS_Y ? v : w;
    const float speed = normal[i + end * stride(grid, axis)] - (axis == AXIS_Z) * fall.fall_speed;
    const float inflow = clamp((end ? -speed : speed) * pace, 0.0f, 4.0f);
    const float room =
        inflow > 0 ? clamp(gate->cell[AXIS_Z] + 1 - bed_of(surfaces, shafts[i]), 0.0f, 1.0f) : 0;
    const float area = axis == AXIS_Z ? room > 0 : room;
    const float owed = gate->owed + inflow * area * fall.flakes_per_cell;
    gate->births = (uint)owed;
    gate->owed = owed - floor(owed);
    if (gate->births) {
        const int counter = gate->side == TOP_SIDE ? COUNTER_TOP_BIRTHS : COUNTER_SIDE_BIRTHS;
        gate->queued = atomic_add(counters + counter, gate->births);
    }
}

/* All are born or none, so that a full pool cannot make the outcome depend on timing. */
INLINE bool births_fit(global const uint *counters, global const uint *free_slots) {
    return counters[COUNTER_TOP_BIRTHS] + counters[COUNTER_SIDE_BIRTHS] <= free_slots[0];
}

kernel void bear_flakes(Layout grid, global Gate *gates, int count, global Flake *flakes,
                        global const uint *free_slots, global const uint *counters,
                        global const int *shafts, global const Surface *surfaces, Snowfall fall) {
    global Gate *gate = gates + get_global_id(0);
    if (get_global_id(0) >= (size_t)count || !gate->births || !births_fit(counters, free_slots)) {
        return;
    }
    const int3 cell = vload3(0, gate->cell);
    const int axis = gate->side / 2;
    const float face = gate->side % 2;
    const float snow = clamp(bed_of(surfaces, shafts[at_cell(grid, cell)]) - cell.z, 0.0f, 1.0f);
    const uint key = scramble(key_of(cell, gate->side, fall.seed));
    const uint before = gate->queued + (gate->side == TOP_SIDE ? 0 : counters[COUNTER_TOP_BIRTHS]);
    for (uint birth = 0; birth < gate->births; birth++) {
        const float2 point = even_point(key, gate->serial++);
        const Flake flake = {
            place_in(cell.x, axis == AXIS_X ? face : point.x),
            place_in(cell.y, axis == AXIS_Y   ? face
                             : axis == AXIS_X ? point.x
                                              : point.y),
            place_in(cell.z, axis == AXIS_Z ? face : mix(snow, 1.0f, point.y)),
            fall.amount | NEWBORN,
        };
        flakes[slot_for_birth(free_slots, before + birth)] = flake;
    }
}

kernel void book_births(global uint *counters, global uint *free_slots, Snowfall fall) {
    if (get_global_id(0) > 0) {
        return;
    }
    if (births_fit(counters, free_slots)) {
        book(counters, ACCOUNT_FALLEN, (ulong)counters[COUNTER_TOP_BIRTHS] * fall.amount);
        book(counters, ACCOUNT_BLOWN_IN, (ulong)counters[COUNTER_SIDE_BIRTHS] * fall.amount);
        free_slots[0] -= counters[COUNTER_TOP_BIRTHS] + counters[COUNTER_SIDE_BIRTHS];
    }
    counters[COUNTER_TOP_BIRTHS] = counters[COUNTER_SIDE_BIRTHS] = 0;
}
