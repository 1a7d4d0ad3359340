/* Flakes are injected where snowy air flows in, evenly spaced in place and time: chance would leave
 * the snow surface speckled. Which slot a flake gets depends on timing, but nothing else depends on
 * that. */
#include "models/snow/flake.cl"

/* Each injection face has its own phase and sequence, from its global place. Phases in a regular
 * pattern would be a little smoother in the end, but show as stripes in the first snow. */
INLINE uint key_of(int3 cell, int side, uint seed) {
    const uint3 place = as_uint3(cell);
    return hash_of(hash_of(hash_of(hash_of(seed, side), place.x), place.y), place.z);
}

#define TOP_SIDE (2 * AXIS_Z + 1)

kernel void start_injection(global InjectionFace *faces, int count, uint seed) {
    if (get_global_id(0) < (size_t)count) {
        global InjectionFace *face = faces + get_global_id(0);
        face->owed = unit_of(key_of(vload3(0, face->cell), face->side, seed));
    }
}

/* The flakes that the top would have let in by now, had it always snowed. */
kernel void fill_air(Layout block, global Flake *flakes, global uint *free_slots,
                     global uint *counters, global const float *u, global const float *v,
                     global const float *w, SEGMENTS, global Surface *surfaces, Snowfall fall,
                     int account) {
    const uint slot = get_global_id(0);
    if (slot >= fall.capacity) {
        return;
    }
    const Layout grid = domain_of(block);
    const uint area = block.size[AXIS_X] * block.size[AXIS_Y];
    const uint age = slot / area;
    const int3 top =
        offset_of(block) + (int3)(slot % area % block.size[AXIS_X],
                                  slot % area / block.size[AXIS_X], grid.size[AXIS_Z] - 1);
    const uint key = key_of(top, TOP_SIDE, fall.seed);
    const float2 share = even_point(scramble(key), ~age);
    const float z = place_in(top.z, 1) - (age + unit_of(key)) / fall.flakes_per_cell;
    const SurfaceLookup lookup = {grid, ground, columns, surfaces};
    const float surface = surface_height_at(&lookup, top);
    if (fall.amount && z > fmax(surface, 0.0f)) {
        const Index i = at(grid, top.x, top.y, (int)z);
        const float3 wind = wind_at(grid, u, v, w, i, (float3)(share, z - floor(z))).velocity;
        if (!is_caught(&lookup, (int3)(top.xy, (int)z), surface, wind, fall)) {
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

/* Flakes skim in the wind of half a cell above the snow surface. Let in by the slower wind of a
 * thin cut cell they would be too few, and the side of a nested grid would show as a line. */
INLINE bool is_skimmed(Layout grid, global const InjectionFace *face, float surface) {
    const int above = face->cell[AXIS_Z] + 1;
    return surface + 0.5f >= above && above < grid.size[AXIS_Z];
}

/* `movement` is dt / h. */
kernel void count_injected(Layout grid, global InjectionFace *faces, int count,
                           global uint *counters, global const float *u, global const float *v,
                           global const float *w, SEGMENTS, global const Surface *surfaces,
                           Snowfall fall, float movement) {
    if (get_global_id(0) >= (size_t)count) {
        return;
    }
    global InjectionFace *face = faces + get_global_id(0);
    const int axis = face->side / 2;
    const int end = face->side % 2;
    const Index i = at_cell(grid, vload3(0, face->cell));
    global const float *normal = axis == AXIS_X ? u : axis == AXIS_Y ? v : w;
    const float surface =
        surface_height_of(surfaces, segment_in(grid, ground, columns, vload3(0, face->cell)));
    const Index across = i + end * stride(grid, axis) +
                         (fall.is_nested && is_skimmed(grid, face, surface)) * stride(grid, AXIS_Z);
    const float speed = normal[across] - (axis == AXIS_Z) * fall.fall_speed;
    const float inflow = clamp((end ? -speed : speed) * movement, 0.0f, 4.0f);
    const float room = inflow > 0 ? clamp(face->cell[AXIS_Z] + 1 - surface, 0.0f, 1.0f) : 0;
    const float area = axis == AXIS_Z ? room > 0 : room;
    const float owed = face->owed + inflow * area * fall.flakes_per_cell;
    face->injected = (uint)owed;
    face->owed = owed - floor(owed);
    if (face->injected) {
        const int counter = face->side == TOP_SIDE ? COUNTER_TOP_INJECTED : COUNTER_SIDE_INJECTED;
        face->queued = atomic_add(counters + counter, face->injected);
    }
}

/* All are injected or none, so that a full pool cannot make the outcome depend on timing. */
INLINE bool injection_fits(global const uint *counters, global const uint *free_slots) {
    return counters[COUNTER_TOP_INJECTED] + counters[COUNTER_SIDE_INJECTED] <= free_slots[0];
}

ITEM_BY_ITEM kernel void inject_flakes(Layout grid, global InjectionFace *faces, int count,
                                       global Flake *flakes, global const uint *free_slots,
                                       global const uint *counters, SEGMENTS,
                                       global const Surface *surfaces, Snowfall fall) {
    global InjectionFace *face = faces + get_global_id(0);
    if (get_global_id(0) >= (size_t)count || !face->injected ||
        !injection_fits(counters, free_slots)) {
        return;
    }
    const int3 cell = vload3(0, face->cell);
    const int axis = face->side / 2;
    const float end = face->side % 2;
    const float snow = clamp(
        surface_height_of(surfaces, segment_in(grid, ground, columns, cell)) - cell.z, 0.0f, 1.0f);
    const uint key = scramble(key_of(cell, face->side, fall.seed));
    const uint before =
        face->queued + (face->side == TOP_SIDE ? 0 : counters[COUNTER_TOP_INJECTED]);
    for (uint number = 0; number < face->injected; number++) {
        const float2 point = even_point(key, face->serial++);
        const Flake flake = {
            place_in(cell.x, axis == AXIS_X ? end : point.x),
            place_in(cell.y, axis == AXIS_Y   ? end
                             : axis == AXIS_X ? point.x
                                              : point.y),
            place_in(cell.z, axis == AXIS_Z ? end : mix(snow, 1.0f, point.y)),
            fall.amount | NEWBORN,
        };
        flakes[slot_for_injected(free_slots, before + number)] = flake;
    }
}

/* Where air crosses the top, only the flakes' own speed counts as snowfall. What a downdraught adds
 * is blown in, and what an updraught holds back has fallen and left. `count` faces are on the top.
 */
kernel void book_draughts(Layout grid, global const InjectionFace *faces, int count,
                          global uint *counters, global const uint *free_slots,
                          global const float *w, Snowfall fall, float movement) {
    const int first = get_global_id(0) * SURFACES_PER_READER;
    const bool fits = injection_fits(counters, free_slots);
    long added = 0;
    long held_back = 0;
    for (int index = first; fits && index < min(first + SURFACES_PER_READER, count); index++) {
        const float up = w[at_cell(grid, vload3(0, faces[index].cell)) + stride(grid, AXIS_Z)];
        const float down = fmax(-up, 0.0f);
        added += convert_long_sat_rte(down / (down + fall.fall_speed) * faces[index].injected *
                                      fall.amount);
        held_back += convert_long_rte(fmin(fmax(up, 0.0f), fall.fall_speed) * movement *
                                      fall.flakes_per_cell * fall.amount);
    }
    book(counters, ACCOUNT_FALLEN, held_back - added);
    book(counters, ACCOUNT_BLOWN_IN, added);
    book(counters, ACCOUNT_LEFT, held_back);
}

kernel void take_injected_slots(global uint *counters, global uint *free_slots, Snowfall fall) {
    if (get_global_id(0) > 0) {
        return;
    }
    if (injection_fits(counters, free_slots)) {
        book(counters, ACCOUNT_FALLEN, (ulong)counters[COUNTER_TOP_INJECTED] * fall.amount);
        book(counters, ACCOUNT_BLOWN_IN, (ulong)counters[COUNTER_SIDE_INJECTED] * fall.amount);
        free_slots[0] -= counters[COUNTER_TOP_INJECTED] + counters[COUNTER_SIDE_INJECTED];
    }
    counters[COUNTER_TOP_INJECTED] = counters[COUNTER_SIDE_INJECTED] = 0;
}
