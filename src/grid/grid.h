/* The staggered grid, and the fields that the models share.
 *
 * A grid is one rank's block of the domain; with one rank it is all of it. Values cross between
 * blocks only through grid_exchange, grid_reduce_*, grid_gather and, for particles, `migrate` in
 * kernels/common/migrate.cl. */
#ifndef GRID_GRID_H
#define GRID_GRID_H

#include "grid/layout.h"

typedef struct GridShape {
    int dimensions;
    int size[AXIS_COUNT]; /* of the whole domain */
    int periodic[AXIS_COUNT];
    double cell; /* m */
    Vec3 origin; /* world position of the lowest corner */
    double turn; /* degrees from east to its x axis, anticlockwise; only a section has any */
} GridShape;

enum { SCRATCH_COUNT = 6 };

/* The arrays for y are NULL in 2D. */
typedef struct Grid {
    Device *device;
    GridShape shape;
    Layout layout; /* this block: its size, its origin among the global cells, and its halo */

    Buffer *velocity[AXIS_COUNT];   /* m/s, on faces; zero where they are closed */
    Buffer *solid_open[AXIS_COUNT]; /* bytes: how much of each face the solids leave open */
    Buffer *open[AXIS_COUNT];       /* and how much the solids and the snow do */
    uint64_t open_revision;         /* raised by whoever changes `open` */
    Buffer *scratch[SCRATCH_COUNT]; /* floats, free between the stages of a step */

    Program *halo_program;
    Program *reduce_program;
    Buffer *partials[2];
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

/* Compiles kernels that use common/grid.cl. */
Program *grid_program(const Grid *grid, const char *file, const char *definitions);

/* The same, but for a large grid's strides alone, which frees registers for a wide stencil. */
Program *grid_stencil_program(const Grid *grid, const char *file, const char *definitions);

/* Makes a scratch array the field, and the field's old array scratch. */
void grid_adopt_scratch(Grid *grid, int index, Buffer **field);

/* Fills the ghosts that stand for real cells, across periodic sides. The field's layout may be
 * that of a coarser level, and its elements bytes or four bytes wide. */
void grid_exchange(const Grid *grid, const Layout *layout, Buffer *field);
void grid_exchange_along(const Grid *grid, const Layout *layout, Buffer *field, int axis);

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

/* Copy between a field and a dense host array, x fastest. With `normal` an axis, the array has the
 * faces along it, one more than the cells; with CELL_CENTRED, the cells. They wait for the device,
 * and leave ghosts alone. */
enum { CELL_CENTRED = -1 };
size_t grid_dense_count(const Grid *grid, int normal);
void grid_gather(const Grid *grid, const Buffer *field, int normal, void *dense);
void grid_scatter(const Grid *grid, Buffer *field, int normal, const void *dense);

size_t grid_element_bytes(const Layout *layout, const Buffer *field);

#endif
