/* Reductions. Each work item folds a fixed share of the array in a fixed order, with no atomics
 * and no local memory, so the result does not depend on how many threads the device has. */
#include "grid/grid.cl"

/* Neighbouring items read neighbouring octets, which a GPU needs. On a processor a group is one
 * item, so its share is contiguous. */
#define FOR_EACH_OCTET(i, start, count)                                                       \
    for (Index i = (start) +                                                                  \
                   8 * (get_group_id(0) * get_local_size(0) * FOLD_LENGTH + get_local_id(0)), \
               end = min((Index)(start) + (count),                                            \
                         i + (Index)(8 * get_local_size(0) * FOLD_LENGTH));                   \
         i < end; i += 8 * get_local_size(0))

INLINE void store_sum(global float *results, int slot, int result_count, float8 sums) {
    const float4 four = sums.lo + sums.hi;
    if (get_global_id(0) < (size_t)result_count) {
        results[slot + get_global_id(0)] = (four.x + four.y) + (four.z + four.w);
    }
}

/* Magnitudes are compared as integers, among which NaN is the largest: fmax would hide it. */
INLINE void store_largest(global float *results, int slot, int result_count, uint8 bits) {
    const uint4 four = max(bits.lo, bits.hi);
    if (get_global_id(0) < (size_t)result_count) {
        results[slot + get_global_id(0)] = as_float(max(max(four.x, four.y), max(four.z, four.w)));
    }
}

kernel void fold_sum(global float *results, int slot, int result_count, int start, int count,
                     IN(float) a) {
    float8 sums = 0;
    FOR_EACH_OCTET(i, start, count) {
        sums += vload8(0, a + i);
    }
    store_sum(results, slot, result_count, sums);
}

kernel void fold_dot(global float *results, int slot, int result_count, int start, int count,
                     IN(float) a, IN(float) b) {
    float8 sums = 0;
    FOR_EACH_OCTET(i, start, count) {
        sums += vload8(0, a + i) * vload8(0, b + i);
    }
    store_sum(results, slot, result_count, sums);
}

kernel void fold_largest(global float *results, int slot, int result_count, int start, int count,
                         IN(float) a) {
    uint8 largest = 0;
    FOR_EACH_OCTET(i, start, count) {
        largest = max(largest, as_uint8(fabs(vload8(0, a + i))));
    }
    store_largest(results, slot, result_count, largest);
}
