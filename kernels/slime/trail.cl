/* The slime's maps, a work item a cell. `open` is 1 where agents may be, and 0 in the ghosts. */
#include "common/sample.cl"
#include "slime/map.cl"

INLINE int capped(uint trail) {
    return min(trail, (uint)MOST_TRAIL);
}

/* What one species smells, and what it eats. */
kernel void mix_scent(Layout map, Tastes tastes, OUT(int) scent, OUT(ushort) food, IN(uchar) open,
                      IN(uint) own, global const uint *restrict second,
                      global const uint *restrict third, global const uint *restrict fourth) {
    const Index i = item_of_cells(map);
    const int amount = food[i];
    const int liked = tastes.liking[0] * capped(own[i]) + tastes.liking[1] * capped(second[i]) +
                      tastes.liking[2] * capped(third[i]) + tastes.liking[3] * capped(fourth[i]) +
                      tastes.lure * amount;
    const int flags = ON_FOOD & mask_if(amount >= LEAST_MEAL);
    scent[i] = either(open[i], liked / (1 << LIKING_BITS) * SCENT_UNIT + flags, WALL_SCENT);
    food[i] = max(amount - (int)(capped(own[i]) * tastes.bite), 0);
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

/* A drift is two shorts, in 256ths of a cell. */
#define DRIFT_BITS 8

INLINE int drift_of(float cells) {
    return clamp(convert_int_sat_rte(cells * (1 << DRIFT_BITS)), -SHRT_MAX, SHRT_MAX);
}

/* How far the air in each cell has come. `pace` is a tick over the size of a cell of the map. */
kernel void trace_drift(Layout map, Layout grid, global int *drifts, global const float *u,
                        global const float *w, float detail, float pace) {
    if (item_is_within(map.size[AXIS_X], 1, map.size[AXIS_Z])) {
        const float3 place = (convert_float3(item_of_box()) + 0.5f) / detail;
        const float3 path = pace * sample_wind(grid, u, 0, w, place);
        drifts[item_in(map)] = (uint)drift_of(path.z) << 16 | (drift_of(path.x) & 0xffff);
    }
}

INLINE int blend(int from, int to, int place) {
    const int share = place >> (PLACE_BITS - DRIFT_BITS) & ((1 << DRIFT_BITS) - 1);
    return from + ((to - from) * share >> DRIFT_BITS);
}

kernel void carry_trail(Layout map, OUT(uint) next, IN(uint) trail, IN(int) drifts,
                        IN(uchar) open) {
    const TileItem item = item_of_tile(map);
    const Index i = tile_in(map, item);
    const int scale = 1 << (PLACE_BITS - DRIFT_BITS);
    const int x = ((int)item.x << PLACE_BITS) - (short)drifts[i] * scale;
    const int z = ((int)item.z << PLACE_BITS) - (drifts[i] >> 16) * scale;
    const int low = cell_at(map, x, z);
    const int high = low + map.stride[AXIS_Z];
    next[i] = open[i] * blend(blend(capped(trail[low]), capped(trail[low + 1]), x),
                              blend(capped(trail[high]), capped(trail[high + 1]), x), z);
}

/* Food is heaped no higher than a full bell, so that an emitter's does not creep outwards. */
kernel void lay_food(Layout map, Helping helping, global ushort *food) {
    if (item_is_within(helping.size[0], 1, helping.size[1])) {
        const int2 cell = item_of_box().xz + vload2(0, helping.corner);
        const float2 offset =
            (convert_float2(cell) + 0.5f - vload2(0, helping.centre)) / helping.radius;
        const Index i = at(map, cell.x, 0, cell.y);
        const float bell = exp(-dot(offset, offset));
        const float before = food[i];
        food[i] = convert_ushort_sat_rte(
            fmin(before + helping.amount * bell, fmax(before, FULL_FOOD * bell)));
    }
}
