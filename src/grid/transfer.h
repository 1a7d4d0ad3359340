/* Between a block's field and the whole domain's values on the host, a plane at a time. */
#ifndef GRID_TRANSFER_H
#define GRID_TRANSFER_H

#include "grid/grid.h"

/* The domain's cells or faces, and some ghosts beyond each of its sides. */
typedef struct Box {
    const Layout *layout;
    size_t element_bytes;
    int start[AXIS_COUNT];
    int size[AXIS_COUNT];
} Box;

Box box_of_field(const Layout *layout, const Buffer *field, int normal, int rim);

static inline size_t box_plane_bytes(const Box *box) {
    return box->element_bytes * box->size[AXIS_X] * box->size[AXIS_Y];
}

static inline size_t box_bytes(const Box *box) {
    return box_plane_bytes(box) * box->size[AXIS_Z];
}

/* Plane `z` counts from the box's lowest. Every rank gets it whole. */
flurry_status box_gather_plane(const Box *box, const Buffer *field, int z, void *plane,
                               flurry_error *error);

/* The block takes what it has room for, the ghosts beyond its block boundaries too. */
flurry_status box_scatter_plane(const Box *box, Buffer *field, int z, const void *plane,
                                flurry_error *error);

/* As grid_gather, but of this block alone. */
void grid_read_block(const Grid *grid, const Buffer *field, int normal, void *dense);

#endif
