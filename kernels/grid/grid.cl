/* Indexing, for 2D and 3D alike. The host defines DIMENSIONS, and may fix the strides as ROW and
 * PLANE for a kernel that is worth compiling for each grid. */
#ifndef GRID_GRID_CL
#define GRID_GRID_CL

#include "grid/shared.h"

/* A helper that is not inlined stops PoCL from vectorising its kernel. */
#define INLINE static inline __attribute__((always_inline))

/* Before a kernel whose items go such different ways that Intel's runtime should not run them as
 * the lanes of a vector. */
#define ITEM_BY_ITEM __attribute__((vec_type_hint(float8)))

/* Arrays that a kernel walks through, an element a work item. `flurry bench` counts these. */
#define IN(type) global const type *restrict
#define OUT(type) global type *restrict

#define HAS_Y (DIMENSIONS == 3)

typedef ptrdiff_t Index;

INLINE Index stride(Layout grid, int axis) {
#ifdef ROW
    return axis == AXIS_X ? 1 : axis == AXIS_Y ? ROW : PLANE;
#else
    return axis == AXIS_X ? 1 : grid.stride[axis];
#endif
}

INLINE Index at(Layout grid, Index x, Index y, Index z) {
    return grid.first + x + y * stride(grid, AXIS_Y) + z * stride(grid, AXIS_Z);
}

INLINE Index at_cell(Layout grid, int3 cell) {
    return at(grid, cell.x, cell.y, cell.z);
}

INLINE int3 size_of(Layout grid) {
    return (int3)(grid.size[AXIS_X], grid.size[AXIS_Y], grid.size[AXIS_Z]);
}

INLINE int3 offset_of(Layout grid) {
    return (int3)(grid.offset[AXIS_X], grid.offset[AXIS_Y], grid.offset[AXIS_Z]);
}

INLINE int3 whole_of(Layout grid) {
    return (int3)(grid.whole[AXIS_X], grid.whole[AXIS_Y], grid.whole[AXIS_Z]);
}

/* A block's arrays, indexed by the domain's coordinates. Only the block and its ghosts are there.
 */
INLINE Layout domain_of(Layout block) {
    Layout domain = block;
    domain.first = at_cell(block, -offset_of(block));
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        domain.size[axis] = block.whole[axis];
        domain.offset[axis] = 0;
    }
    return domain;
}

/* Whether a place in the domain, or else the nearest one to it, lies in the block. */
INLINE bool is_in_block(Layout block, float3 position) {
    const float3 inside = fmin(fmax(position, 0.0f), convert_float3(whole_of(block) - 1));
    const int3 cell = convert_int3(inside) - offset_of(block);
    return all(cell >= 0 & cell < size_of(block));
}

/* Stencil kernels run along the array as one line, through the ghosts at the ends of rows too, with
 * no test of bounds. So every grid size vectorises, with one shape of work group. What they write
 * in ghosts is masked by a coefficient, or overwritten afterwards.
 *
 * A launch over range_faces covers the planes from 0 to size z, and over range_cells from -1. */
INLINE Index start_of_faces(Layout grid) {
    return at(grid, -grid.low[AXIS_X], -grid.low[AXIS_Y], 0);
}

INLINE Index item_of_faces(Layout grid) {
    return start_of_faces(grid) + (Index)get_global_id(0);
}

INLINE Index item_of_cells(Layout grid) {
    return item_of_faces(grid) - stride(grid, AXIS_Z);
}

/* A launch over range_box has an item for each (x, y, z), and some beyond. */
INLINE int3 item_of_box(void) {
    return (int3)((int)get_global_id(0), (int)get_global_id(1), (int)get_global_id(2));
}

INLINE bool item_is_within(int x, int y, int z) {
    return (get_global_id(0) < (size_t)x) & (get_global_id(1) < (size_t)y) &
           (get_global_id(2) < (size_t)z);
}

INLINE Index item_in(Layout grid) {
    return at(grid, get_global_id(0), get_global_id(1), get_global_id(2));
}

/* For a kernel over range_block that must be fast, and so may not test its bounds. Tiles that would
 * stick out are moved back in, and write some cells a second time, with the same values. Only a row
 * shorter than a tile has items past its end; `mask` is 0 for those. */
typedef struct TileItem {
    Index x, y, z;
    float mask;
} TileItem;

INLINE Index tile_column(Index width) {
    const Index start = get_group_id(0) * get_local_size(0);
    return min(start, max(width - (Index)get_local_size(0), (Index)0)) + (Index)get_local_id(0);
}

INLINE TileItem item_of_tile(Layout grid) {
    const Index x = tile_column(grid.size[AXIS_X]);
    const TileItem item = {x, min((Index)get_global_id(1), (Index)grid.size[AXIS_Y] - 1),
                           min((Index)get_global_id(2), (Index)grid.size[AXIS_Z] - 1),
                           (int)x < grid.size[AXIS_X]};
    return item;
}

INLINE Index tile_in(Layout grid, TileItem item) {
    return at(grid, item.x, item.y, item.z);
}

INLINE Index tile_place(TileItem item, int axis) {
    return axis == AXIS_X ? item.x : axis == AXIS_Y ? item.y : item.z;
}

/* 1 or 0. Multiply by it rather than select: from `?:` the compiler makes a branch, and then masked
 * or scalar loads. */
INLINE float one_if(bool condition) {
    return condition;
}

/* For reads that a processor does not foresee. A GPU has other items to go on with. PoCL ignores
 * OpenCL's own prefetch. */
#if LARGEST_TEAM != 1
#define PREFETCH(array, i)
#elif defined __x86_64__ || defined __aarch64__
#define PREFETCH(array, i) __builtin_prefetch((const void *)(size_t)((array) + (i)))
#else
#define PREFETCH(array, i) prefetch((array) + (i), 1)
#endif

/* Keeps a value, or gives 0 whatever it was, NaN included. */
INLINE float only_if(bool condition, float value) {
    return as_float(as_int(value) & -(int)condition);
}

/* PoCL 3.1 does not vectorise fabs. */
INLINE float magnitude(float value) {
    return as_float(as_int(value) & 0x7fffffff);
}

/* Nor fmax and fmin, and it pairs up comparisons of floats in a way that stops it vectorising their
 * kernel. These compare the bits instead, which is right for a bound that is not negative. */
INLINE float larger(float value, float bound) {
    return as_float(max(as_int(value), as_int(bound)));
}

INLINE float smaller(float value, float bound) {
    return as_float(min(as_int(value), as_int(bound)));
}

/* A launch over range_side has an item for each line of cells along `axis`, ghost lines too. */
typedef struct SideItem {
    bool exists;
    Index start; /* the line's cell 0 */
    int3 cell;   /* the same, as coordinates */
    int number;  /* from 0 to layout_side_length */
} SideItem;

INLINE SideItem item_of_side(Layout grid, int axis) {
    const int inner = axis == AXIS_X ? (HAS_Y ? AXIS_Y : AXIS_Z) : AXIS_X;
    const int outer = AXIS_X + AXIS_Y + AXIS_Z - axis - inner;
    const int a = (int)get_global_id(0) - grid.low[inner];
    const int b = (int)get_global_id(1) - grid.low[outer];
    const int width = grid.low[inner] + grid.size[inner] + grid.high[inner];
    const SideItem item = {
        a < grid.size[inner] + grid.high[inner] && b < grid.size[outer] + grid.high[outer],
        grid.first + a * stride(grid, inner) + b * stride(grid, outer),
        (int3)(inner == AXIS_X ? a : 0,
               inner == AXIS_Y   ? a
               : outer == AXIS_Y ? b
                                 : 0,
               inner == AXIS_Z   ? a
               : outer == AXIS_Z ? b
                                 : 0),
        (int)(get_global_id(0) + width * get_global_id(1)),
    };
    return item;
}

/* A launch over range_side_rows has a group for each row of those lines. Its items share the row
 * out; on a processor there is one, whose loop costs far less than an item a line. */
typedef struct SideRow {
    Index start, step;       /* of its lines' cells 0 */
    Index real_start;        /* of the nearest row in the domain */
    int width, ghosts, size; /* all its lines, those before the domain, and the domain's */
    int number;              /* SideItem's, of its first line */
} SideRow;

INLINE SideRow row_of_side(Layout grid, int axis) {
    const int inner = axis == AXIS_X ? (HAS_Y ? AXIS_Y : AXIS_Z) : AXIS_X;
    const int outer = AXIS_X + AXIS_Y + AXIS_Z - axis - inner;
    const int b = (int)get_global_id(1) - grid.low[outer];
    const int width = grid.low[inner] + grid.size[inner] + grid.high[inner];
    const Index step = stride(grid, inner);
    const int real_row =
        clamp(b + grid.offset[outer], 0, grid.whole[outer] - 1) - grid.offset[outer];
    const SideRow row = {grid.first + b * stride(grid, outer) - grid.low[inner] * step,
                         step,
                         grid.first + real_row * stride(grid, outer) - grid.offset[inner] * step,
                         width,
                         grid.low[inner] - grid.offset[inner],
                         grid.whole[inner],
                         width * (int)get_global_id(1)};
    return row;
}

#define FOR_EACH_LINE(place, line, row)                                          \
    for (Index place = get_local_id(0), line = (row).start + place * (row).step; \
         place < (row).width; place += get_local_size(0), line += get_local_size(0) * (row).step)

INLINE Index nearest_real_line(SideRow row, int place) {
    return row.real_start + clamp(place - row.ghosts, 0, row.size - 1) * row.step;
}

#endif
