/* The staggered grid, and the fields that the models share.
 *
 * A grid is one rank's block of the domain; with one rank it is all of it. Values cross between
 * blocks only through grid_exchange*, grid_reduce*, grid_gather* and grid_migrate. Every rank makes
 * each of those calls, and a failure on any of them fails every rank's device. */
#ifndef GRID_GRID_H
#define GRID_GRID_H

#include "grid/layout.h"
#include "grid/shape.h"

/* A block gives its neighbours their ghosts from its own cells. */
enum { THINNEST_BLOCK = 2 * HALO };

/* The cells beyond a block boundary that a block is told of, which is more than it keeps. */
enum { HALO_MARGIN = HALO + 3 };

typedef struct HaloExchange HaloExchange;

enum { SCRATCH_COUNT = 6 };

/* The arrays for y are NULL in 2D. */
typedef struct Grid {
    Device *device;
    GridShape shape;
    Layout layout; /* this block: its size, its origin among the global cells, and its halo */
    Layout wide;   /* the same arrays, with the halos counted as cells */
    Layout domain; /* and by the domain's coordinates */

    Buffer *velocity[AXIS_COUNT];   /* m/s, on faces; zero where they are closed */
    Buffer *solid_open[AXIS_COUNT]; /* bytes: how much of each face the solids leave open */
    Buffer *open[AXIS_COUNT];       /* and how much the solids and the snow do */
    uint64_t open_revision;         /* raised by whoever changes `open` */
    Buffer
        *roughness; /* in cells, where it is not the scene's, and else 0; NULL if it is nowhere */
    Buffer *scratch[SCRATCH_COUNT]; /* floats, free between the stages of a step */

    bool is_short_lived; /* it will not run for long enough to repay compiling for its strides */
    Program *halo_program;
    Program *reduce_program;
    Buffer *partials;            /* what the teams of a fold leave */
    HaloExchange *halo_exchange; /* NULL in a whole domain */
} Grid;

Layout grid_layout(const GridShape *shape);

/* Device memory that grid_init takes. */
double grid_bytes(const Layout *layout);

/* Its buffers belong to the device, where a failure latches. */
void grid_init(Grid *grid, Device *device, const GridShape *shape);

/* Sets `open` to what the solids alone leave. */
void grid_open_to_solids(Grid *grid);

/* A zeroed array for any layout. */
Buffer *grid_field(const Grid *grid, const Layout *layout, size_t element_bytes);

/* Compiles kernels that use grid/grid.cl or grid/lanes.cl. */
Program *grid_program(const Grid *grid, const char *file, const char *definitions);

/* The same with one lane, for an item a cell. */
Program *grid_scalar_program(const Grid *grid, const char *file, const char *definitions);

/* The same in as many lanes as the processor has, for kernels that fold nothing. */
Program *grid_wide_program(const Grid *grid, const char *file, const char *definitions);

/* And for a large grid's strides alone, which frees registers for a wide stencil. */
Program *grid_stencil_program(const Grid *grid, const char *file, const char *definitions);

/* Makes a scratch array the field, and the field's old array scratch. */
void grid_adopt_scratch(Grid *grid, int index, Buffer **field);

/* Fills the ghosts that stand for real cells, across periodic sides and block boundaries. The
 * field's layout may be that of a coarser level, and its elements bytes or four bytes wide. */
void grid_exchange(const Grid *grid, const Layout *layout, Buffer *field);
void grid_exchange_along(const Grid *grid, const Layout *layout, Buffer *field, int axis);

/* The same for several that are alike, in one message. Any but the first may be NULL. Beyond a
 * block boundary, no more than `depth` layers are filled. */
enum { MOST_EXCHANGED = 4, ALL_GHOSTS = 1 << 10 };
void grid_exchange_all_along(const Grid *grid, const Layout *layout, Buffer *const *fields,
                             int count, int axis, int depth);

/* Only across periodic sides. */
void grid_wrap(const Grid *grid, const Layout *layout, Buffer *field);

/* halo_exchange.c: for a field of float4 that has no ghosts but those beyond its block boundaries.
 */
void grid_exchange_quads(const Grid *grid, const Layout *layout, Buffer *field);

/* halo_exchange.c: a chain of sweeps over range_cells, each of which reads one layer of the last
 * one's ghosts. A block is swept in two parts, lower and upper, and one part's ghosts cross the
 * block boundaries while the device works on the other.
 *
 * Begin each part, launch over the layout that this gives, and post what that wrote. The last
 * posts have arrived once the exchanges are finished. */
int grid_part_count(const Grid *grid, const Layout *layout);
Layout grid_begin_part(const Grid *grid, const Layout *layout, int part);
void grid_post_part(const Grid *grid, const Layout *layout, int part, Buffer *field);
void grid_finish_exchanges(const Grid *grid);

/* Exchanges, and gives every other ghost the value of the nearest cell. */
void grid_extend(const Grid *grid, Buffer *field);

/* Where a reduction leaves its float, on the device. */
typedef struct Slot {
    Buffer *buffer;
    int index;
} Slot;

/* Over the items of range_cells, so at least one operand must be zero in the ghosts. */
void grid_reduce_sum(const Grid *grid, const Buffer *field, Slot result);
void grid_reduce_dot(const Grid *grid, const Buffer *a, const Buffer *b, Slot result);
void grid_reduce_largest(const Grid *grid, const Buffer *field, Slot result);

/* blocks.c: fold what each rank has, in the order of the ranks. The first is for floats on the
 * device. */
typedef enum ReduceOperation { REDUCE_SUM, REDUCE_MAX } ReduceOperation;
void grid_reduce_blocks(const Grid *grid, Slot first, int count, ReduceOperation fold);
double grid_reduce_value(const Grid *grid, double own, ReduceOperation fold);
uint64_t grid_reduce_count(const Grid *grid, uint64_t own);

/* reduce.c: after a kernel over range_runs that has left so many results in `partials`. */
enum { MOST_FOLDED = 2 };
void grid_finish_fold(const Grid *grid, Slot first, int count, ReduceOperation fold);

/* For an array in which each rank has written its own items and left the rest zero. All then have
 * all of them. The first is in halo_exchange.c, and the second, for the host's memory, in blocks.c.
 */
void grid_gather_items(const Grid *grid, Buffer *items, size_t bytes);
void grid_gather_bytes(const Grid *grid, void *items, size_t bytes);

/* halo_exchange.c: records that belong to columns, and that a block also keeps for its halos.
 * `places` has the indices of those in the HALO columns inside its low block boundary and its high
 * one, and then of those in the two halos. Both sides of a block boundary list them in the same
 * order. */
typedef struct HaloLists {
    Buffer *places;
    int edges[2];
    int halos[2];
} HaloLists;

/* Some of the words of each record: bit n of the mask is the word n. */
typedef struct Words {
    size_t record_bytes;
    uint32_t mask;
} Words;

#define WORDS_OF(Type, member) \
    (((1U << sizeof(((Type *)0)->member) / 4) - 1) << offsetof(Type, member) / 4)

/* The halos take their owners' words; or give theirs up, to be added to the owners'. */
void grid_exchange_strips(const Grid *grid, const HaloLists *halo_lists, Buffer *records,
                          Words words);
void grid_reduce_strips(const Grid *grid, const HaloLists *halo_lists, Buffer *records,
                        Words words);

/* blocks.c: particles change blocks. `counts` has two integers, which this clears: how many at the
 * start of `transit` leave by the low block boundary, and how many at its end by the high one.
 * Returns how many have come, which are now at its start. */
int grid_migrate(const Grid *grid, Buffer *transit, Buffer *counts, size_t particle_bytes);

/* halo_exchange.c: for floats of a level that every rank holds whole, and has filled in its
 * `window`. */
void grid_gather_level(const Grid *grid, const Layout *window, Buffer *field);

/* transfer.c: copy between a field and a dense host array, x fastest. The one that is gathered has
 * the whole domain; the one that is scattered, the block and HALO_MARGIN cells beyond its block
 * boundaries. With `normal` an axis, the array has the faces along it, one more than the cells;
 * with CELL_CENTRED, the cells. They wait for the device, and leave alone the ghosts that are
 * outside the domain. A rank that has no use for the array gathers into NULL. */
enum { CELL_CENTRED = -1 };
size_t grid_dense_count(const Grid *grid, int normal);
void grid_gather(const Grid *grid, const Buffer *field, int normal, void *dense);
void grid_scatter(const Grid *grid, Buffer *field, int normal, const void *dense);

size_t grid_element_bytes(const Layout *layout, const Buffer *field);

#endif
