/* Reductions, in two launches: each team folds its run, and then one team folds their results. */
#include "grid/fold.cl"

kernel void fold_sum(Layout grid, global float *partials, IN(float) a) {
    local uint tree[LARGEST_TEAM];
    Floats sums = 0;
    FOR_EACH_IN_RUN(i, grid) {
        sums += LOAD(a, i);
    }
    fold_team(partial_of(partials, 0), tree, AS_BITS(sums), true);
}

kernel void fold_dot(Layout grid, global float *partials, IN(float) a, IN(float) b) {
    local uint tree[LARGEST_TEAM];
    Floats sums = 0;
    FOR_EACH_IN_RUN(i, grid) {
        sums += LOAD(a, i) * LOAD(b, i);
    }
    fold_team(partial_of(partials, 0), tree, AS_BITS(sums), true);
}

kernel void fold_largest(Layout grid, global float *partials, IN(float) a) {
    local uint tree[LARGEST_TEAM];
    Bits largest = 0;
    FOR_EACH_IN_RUN(i, grid) {
        largest = larger_magnitude(largest, LOAD(a, i));
    }
    fold_team(partial_of(partials, 0), tree, largest, false);
}

/* A team for each result, which has `count` partial ones. */
kernel void finish_fold(global float *results, int slot, global const uint *partials, int count,
                        int adds) {
    local uint tree[LARGEST_TEAM];
    uint folded = 0;
    for (size_t i = get_local_id(0); i < (size_t)count; i += get_local_size(0)) {
        folded = fold_pair(folded, partials[get_group_id(0) * count + i], adds);
    }
#if LANES == 1
    fold_team(results + slot + get_group_id(0), tree, folded, adds);
#else
    results[slot + get_group_id(0)] = as_float(folded);
#endif
}
