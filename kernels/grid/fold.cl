/* Sums and maxima over a team's run. They go in a fixed order and use no atomics, so no result
 * depends on the device's threads. A sum does depend on the lanes, so these are for 8 or 1. A
 * kernel that folds declares `local uint tree[LARGEST_TEAM]`. */
#ifndef GRID_FOLD_CL
#define GRID_FOLD_CL

#include "grid/lanes.cl"

/* Magnitudes are compared as integers, among which NaN is the largest: fmax would hide it. */
INLINE Bits larger_magnitude(Bits largest, Floats values) {
    const Bits bits = AS_BITS(values) & 0x7fffffff;
    return bits > largest ? bits : largest;
}

INLINE uint fold_pair(uint a, uint b, bool adds) {
    return adds ? as_uint(as_float(a) + as_float(b)) : max(a, b);
}

/* Leaves the sum of the team's floats, or else their largest, in `result`. */
INLINE void fold_team(global float *result, local uint *tree, Bits own, bool adds) {
#if LANES == 1
    const size_t item = get_local_id(0);
    tree[item] = own;
    for (size_t half_width = get_local_size(0) / 2; half_width > 0; half_width /= 2) {
        SYNCHRONISE();
        if (item < half_width) {
            tree[item] = fold_pair(tree[item], tree[item + half_width], adds);
        }
    }
    if (item == 0) {
        *result = as_float(tree[0]);
    }
    SYNCHRONISE();
#else
    const uint low =
        fold_pair(fold_pair(own.s0, own.s4, adds), fold_pair(own.s1, own.s5, adds), adds);
    const uint high =
        fold_pair(fold_pair(own.s2, own.s6, adds), fold_pair(own.s3, own.s7, adds), adds);
    *result = as_float(fold_pair(low, high, adds));
#endif
}

/* Where a team leaves one of its kernel's results, for grid_finish_fold. */
INLINE global float *partial_of(global float *partials, int result) {
    return partials + result * get_num_groups(0) + get_group_id(0);
}

#endif
