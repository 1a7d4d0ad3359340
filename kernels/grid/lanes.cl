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

/* The elements of range_cells. A plane has a multiple of MOST_LANES. */
INLINE Index start_of_cells(Layout grid) {
    return start_of_faces(grid) - stride(grid, AXIS_Z);
}

INLINE Index end_of_cells(Layout grid) {
    return start_of_faces(grid) + (grid.size[AXIS_Z] + 1) * stride(grid, AXIS_Z);
}

#define FOR_EACH_SHARE(i, start, stop)                                       \
    for (Index i = (start) + LANES * get_local_id(0), end = (stop); i < end; \
         i += LANES * get_local_size(0))

INLINE Index start_of_run(Index start) {
    return start + RUN_LENGTH * (Index)get_group_id(0);
}

INLINE Index end_of_run(Layout grid, Index start) {
    return min(start_of_run(start) + RUN_LENGTH, end_of_cells(grid));
}

#define FOR_EACH_IN_RUN_FROM(i, grid, start) \
    FOR_EACH_SHARE(i, start_of_run(start), end_of_run(grid, start))

/* For a launch over range_runs: the elements of range_cells, and those of range_faces. */
#define FOR_EACH_IN_RUN(i, grid) FOR_EACH_IN_RUN_FROM(i, grid, start_of_cells(grid))
#define FOR_EACH_FACE_IN_RUN(i, grid) FOR_EACH_IN_RUN_FROM(i, grid, start_of_faces(grid))

#endif
