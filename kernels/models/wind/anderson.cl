/* Anderson acceleration of one component of the velocity, over the last three results.
 *
 * `start` is where the last iterations began. An earlier result takes one word: its change in the
 * high half, and its offset from `start` in the low half, each as the upper bits of a float. */
#include "grid/grid.cl"

INLINE uint pack(float change, float offset) {
    return ((as_uint(change) + 0x8000) & 0xffff0000) | (as_uint(offset) + 0x8000) >> 16;
}

INLINE float change_in(uint result) {
    return as_float(result & 0xffff0000);
}

INLINE float offset_in(uint result) {
    return as_float(result << 16);
}

/* Adds the terms of the newest change's products with itself and with the two before it. */
kernel void add_products(Layout grid, OUT(float) with_itself, OUT(float) with_last,
                         OUT(float) with_oldest, IN(float) velocity, IN(float) start, IN(uint) last,
                         IN(uint) oldest, IN(uchar) air) {
    const Index i = item_of_cells(grid);
    const float change = velocity[i] - start[i];
    with_itself[i] += only_if(air[i], change * change);
    with_last[i] += only_if(air[i], change * change_in(last[i]));
    with_oldest[i] += only_if(air[i], change * change_in(oldest[i]));
}

kernel void mix_results(Layout grid, OUT(float) velocity, OUT(float) start, OUT(uint) last,
                        OUT(uint) oldest, float last_weight, float oldest_weight) {
    const Index i = item_of_faces(grid);
    const float change = velocity[i] - start[i];
    const float shift = last_weight * (offset_in(last[i]) - change) +
                        oldest_weight * (offset_in(oldest[i]) - change);
    oldest[i] = pack(change_in(last[i]), offset_in(last[i]) - change - shift);
    last[i] = pack(change, -shift);
    start[i] = velocity[i] += shift;
}
