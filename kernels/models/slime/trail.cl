/* The slime's maps, a work item a cell. `open` is 1 where agents may be, and 0 in the ghosts. */
#include "grid/sample.cl"
#include "models/slime/map.cl"

#define LONGEST_PATH (1024 << PLACE_BITS)

INLINE int capped(uint trail) {
    return min(trail, (uint)MOST_TRAIL);
}

/* What one species smells, and what it eats. */
kernel void mix_scent(Layout map, SenseWeights weights, OUT(int) scent, OUT(ushort) food,
                      IN(uchar) open, IN(uint) own, global const uint *restrict second,
                      global const uint *restrict third, global const uint *restrict fourth) {
    const Index i = item_of_cells(map);
    const int amount = food[i];
    const int liked = weights.liking[0] * capped(own[i]) + weights.liking[1] * capped(second[i]) +
                      weights.liking[2] * capped(third[i]) + weights.liking[3] * capped(fourth[i]) +
                      weights.lure * amount;
    const int flags = ON_FOOD & mask_if(amount >= LEAST_MEAL);
    scent[i] = either(open[i], liked / (1 << LIKING_BITS) * SCENT_UNIT + flags, WALL_SCENT);
    food[i] = max(amount - (int)(capped(own[i]) * weights.bite), 0);
}

INLINE int unless_wall(int scent) {
    return scent & mask_if(!(scent & ON_WALL));
}

INLINE int sum_of_three(global const int *restrict middle, Index apart) {
    return unless_wall(middle[-apart]) + unless_wall(middle[0]) + unless_wall(middle[apart]);
}

/* A wide sensor reads nine cells, `apart` from each other. Only the middle one sees walls. */
kernel void widen_scent(Layout map, OUT(int) wide, IN(int) scent, int apart) {
    const Index i = item_of_cells(map);
    const Index up = apart * stride(map, AXIS_Z);
    const int sum = sum_of_three(scent + i - up, apart) + sum_of_three(scent + i, apart) +
                    sum_of_three(scent + i + up, apart);
    wide[i] = either(scent[i] & ON_WALL, WALL_SCENT,
                     sum / (16 * SCENT_UNIT) * SCENT_UNIT + (scent[i] & ON_FOOD));
}

INLINE int trail_in_row(global const uint *restrict middle) {
    return capped(middle[-1]) + capped(middle[0]) + capped(middle[1]);
}

/* Each product is cut to a whole number before the sum, so no compiler can fuse the two. */
kernel void spread_trail(Layout map, Spreading spreading, OUT(uint) next, IN(uint) trail,
                         IN(uchar) open) {
    const Index i = item_of_cells(map);
    const Index up = stride(map, AXIS_Z);
    const int sum =
        trail_in_row(trail + i - up) + trail_in_row(trail + i) + trail_in_row(trail + i + up);
    next[i] = open[i] * ((int)(capped(trail[i]) * spreading.own) + (int)(sum * spreading.each));
}

INLINE int2 path_at(Layout grid, global const float *u, global const float *w, float x, float z,
                    float pace) {
    const float2 wind = sample_wind(grid, u, 0, w, (float3)(x, 0.5f, z)).xz;
    return clamp(convert_int2_sat(pace * (1 << PLACE_BITS) * wind), -LONGEST_PATH, LONGEST_PATH);
}

/* The cell that the air in each cell has come from. An item has a row of `detail` cells, across one
 * of the wind's. Interpolating the trail would blur its veins, so instead the point that is traced
 * moves about within its cell from tick to tick, by the golden ratio and the root of 2. */
kernel void trace_trail(Layout map, Layout grid, global int *sources, global const float *u,
                        global const float *w, int detail, float pace, uint tick) {
    if (!item_is_within(grid.size[AXIS_X], 1, map.size[AXIS_Z])) {
        return;
    }
    const int3 item = item_of_box();
    const float height = (item.z + 0.5f) / detail;
    const int2 left = path_at(grid, u, w, item.x, height, pace);
    const int2 change = (path_at(grid, u, w, item.x + 1, height, pace) - left) / detail;
    const int2 first = (int2)(item.x * detail, item.z);
    const int2 within = convert_int2(tick * (uint2)(0x9e3779b9u, 0x6a09e668u) >> (32 - PLACE_BITS));
    const int2 from = (first << PLACE_BITS) + within - left - change / 2;
    global int *row = sources + at(map, first.x, 0, first.y);
    for (int along = 0; along < detail; along++) {
        row[along] = cell_at(map, from.x + along * ((1 << PLACE_BITS) - change.x),
                             from.y - along * change.y);
    }
}

kernel void carry_trail(Layout map, OUT(uint) next, global const uint *restrict trail,
                        IN(int) sources, IN(uchar) open) {
    const Index i = item_of_cells(map);
    next[i] = open[i] * trail[sources[i] & mask_if(open[i])];
}

/* Food is heaped no higher than a full bell, so that an emitter's does not creep outwards. */
kernel void lay_food(Layout map, FoodDisc disc, global ushort *food) {
    if (item_is_within(disc.size[0], 1, disc.size[1])) {
        const int2 cell = item_of_box().xz + vload2(0, disc.corner);
        const float2 offset = (convert_float2(cell) + 0.5f - vload2(0, disc.centre)) / disc.radius;
        const Index i = at(map, cell.x, 0, cell.y);
        const float bell = exp(-dot(offset, offset));
        const float before = food[i];
        food[i] = convert_ushort_sat_rte(
            fmin(before + disc.amount * bell, fmax(before, FULL_FOOD * bell)));
    }
}
