/* Kernels in which a group is a team that shares out a run of the array. The host defines LANES,
 * the cells that an item takes at once, and LARGEST_TEAM.
 *
 * A processor's team is one item with 8 or 16 lanes, so nothing is left to a driver's vectoriser,
 * and a branch can serve them all. A GPU's has many items of one lane, whose reads coalesce. */
#ifndef GRID_LANES_CL
#define GRID_LANES_CL

#include "grid/grid.cl"

#if LANES == 1
typedef float Floats;
typedef uint Bits;
typedef int Ints;
typedef bool Mask;
#define LOAD(array, i) ((float)(array)[i])
#define STORE(array, i, value) ((array)[i] = (value))
#define LOAD_INTS(array, i) (array)[i]
#define LOAD_BYTES(array, i) ((int)(array)[i])
#define STORE_INTS STORE
#define TO_INTS (int)
#define TO_FLOATS (float)
#define AS_INTS as_int
#define AS_BITS as_uint
#define AS_FLOATS as_float
#define FIRST_LANE(values) (values)
#define SYNCHRONISE() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#else
#define PASTE(name, count) name##count
#define PASTE_VALUE(name, count) PASTE(name, count)
#define WIDE(name) PASTE_VALUE(name, LANES)

typedef WIDE(float) Floats;
typedef WIDE(uint) Bits;
typedef WIDE(int) Ints;
typedef Ints Mask;

/* PoCL's vload reads in pieces, which its compiler does not always put together again. */
#define UNALIGNED(Name, type)                \
    typedef struct __attribute__((packed)) { \
        type all;                            \
    } Name
UNALIGNED(UnalignedFloats, Floats);
UNALIGNED(UnalignedInts, Ints);
UNALIGNED(UnalignedBytes, WIDE(uchar));
UNALIGNED(EightBytes, ulong);

#define LOAD(array, i)                                                                \
    (sizeof *(array) == 1                                                             \
         ? WIDE(convert_float)(((global const UnalignedBytes *)((array) + (i)))->all) \
         : ((global const UnalignedFloats *)((array) + (i)))->all)
#define STORE(array, i, value) (((global UnalignedFloats *)((array) + (i)))->all = (value))
#define LOAD_INTS(array, i) ((global const UnalignedInts *)((array) + (i)))->all
#define STORE_INTS(array, i, value) (((global UnalignedInts *)((array) + (i)))->all = (value))
#define LOAD_BYTES(array, i) TO_INTS(((global const UnalignedBytes *)((array) + (i)))->all)
#define TO_INTS WIDE(convert_int)
#define TO_FLOATS WIDE(convert_float)
#define AS_BITS WIDE(as_uint)
#define AS_INTS WIDE(as_int)
#define AS_FLOATS WIDE(as_float)
#define FIRST_LANE(values) (values).s0
#define SYNCHRONISE()

/* Those of grid/grid.cl, in lanes. Every processor's compiler is Clang, which can overload. */
#define OVERLOAD INLINE __attribute__((overloadable))

OVERLOAD Floats only_if(Mask condition, Floats value) {
    return AS_FLOATS(AS_INTS(value) & condition);
}

OVERLOAD Floats one_if(Mask condition) {
    return only_if(condition, (Floats)1);
}

OVERLOAD Floats magnitude(Floats value) {
    return AS_FLOATS(AS_INTS(value) & 0x7fffffff);
}

OVERLOAD Floats larger(Floats value, Floats bound) {
    return AS_FLOATS(AS_INTS(value) > AS_INTS(bound) ? AS_INTS(value) : AS_INTS(bound));
}

OVERLOAD Floats smaller(Floats value, Floats bound) {
    return AS_FLOATS(AS_INTS(value) < AS_INTS(bound) ? AS_INTS(value) : AS_INTS(bound));
}
#endif

/* For work that has to go lane by lane. */
typedef union EachLane {
    Floats all;
    float at[LANES];
} EachLane;

/* Whether a short cut can be taken, as all the lanes' bytes have that value. A GPU takes none. It
 * must give what the long way does to the last bit, or results would depend on the lanes. */
INLINE bool lanes_are(IN(uchar) bytes, Index i, uchar value) {
#if LANES == 1
    return false;
#else
    global const EightBytes *words = (global const EightBytes *)(bytes + i);
    const ulong all = value * 0x0101010101010101UL;
    return ((words[0].all ^ all) | (words[LANES / 8 - 1].all ^ all)) == 0;
#endif
}

INLINE bool any_bit(Ints values) {
#if LANES == 1
    return values;
#else
#if LANES == 16
    const ulong4 words = as_ulong4(values.lo | values.hi);
#else
    const ulong4 words = as_ulong4(values);
#endif
    const ulong2 folded = words.lo | words.hi;
    return folded.lo | folded.hi;
#endif
}

/* A kernel that walks a dozen arrays has more streams than a processor follows by itself. It names
 * each, at the furthest element that it reads. */
INLINE void stream(global const float *array, Index i) {
    PREFETCH(array, i + 128);
}

INLINE void stream_xyz(global const float *x, global const float *y, global const float *z,
                       Index i) {
    stream(x, i);
    stream(HAS_Y ? y : x, i);
    stream(z, i);
}

INLINE bool faces_are_closed(IN(uchar) x, IN(uchar) y, IN(uchar) z, Index i) {
    return lanes_are(x, i, 0) && (!HAS_Y || lanes_are(y, i, 0)) && lanes_are(z, i, 0);
}

/* The elements of range_cells. */
INLINE Index start_of_cells(Layout grid) {
    return start_of_faces(grid) - stride(grid, AXIS_Z);
}

INLINE Index end_of_cells(Layout grid) {
    return start_of_faces(grid) + (grid.size[AXIS_Z] + 1) * stride(grid, AXIS_Z);
}

#define FOR_EACH_SHARE(i, start, stop)                                       \
    for (Index i = (start) + LANES * get_local_id(0), end = (stop); i < end; \
         i += LANES * get_local_size(0))

/* The last lanes overrun the elements. They do so alike, however many they are. */
INLINE Index end_of_lanes(Layout grid, Index start) {
    return start + (end_of_cells(grid) - start + MOST_LANES - 1) / MOST_LANES * MOST_LANES;
}

INLINE Index start_of_run(Index start) {
    return start + RUN_LENGTH * (Index)get_group_id(0);
}

INLINE Index end_of_run(Layout grid, Index start) {
    return min(start_of_run(start) + RUN_LENGTH, end_of_lanes(grid, start));
}

#define FOR_EACH_IN_RUN_FROM(i, grid, start) \
    FOR_EACH_SHARE(i, start_of_run(start), end_of_run(grid, start))

/* For a launch over range_runs: the elements of range_cells, and those of range_faces. */
#define FOR_EACH_IN_RUN(i, grid) FOR_EACH_IN_RUN_FROM(i, grid, start_of_cells(grid))
#define FOR_EACH_FACE_IN_RUN(i, grid) FOR_EACH_IN_RUN_FROM(i, grid, start_of_faces(grid))

/* Folds go in a fixed order and use no atomics, so no result depends on the device's threads. A
 * kernel that folds declares `local uint tree[LARGEST_TEAM]`.
 *
 * Magnitudes are compared as integers, among which NaN is the largest: fmax would hide it. */
INLINE Bits larger_magnitude(Bits largest, Floats values) {
    const Bits bits = AS_BITS(values) & 0x7fffffff;
    return bits > largest ? bits : largest;
}

INLINE uint fold_pair(uint a, uint b, bool adds) {
    return adds ? as_uint(as_float(a) + as_float(b)) : max(a, b);
}

#if LANES < MOST_LANES
/* Leaves the sum of the team's floats, or else their largest, in `result`. A sum depends on the
 * lanes, so a kernel that folds has no more than 8. */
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
#endif

/* Where a team leaves one of its kernel's results, for grid_finish_fold. */
INLINE global float *partial_of(global float *partials, int result) {
    return partials + result * get_num_groups(0) + get_group_id(0);
}

#endif
