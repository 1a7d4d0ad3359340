/* Padded arrays, and the launches that cover them. kernels/common/grid.cl is the other half. */
#ifndef GRID_LAYOUT_H
#define GRID_LAYOUT_H

#include "base/maths.h"
#include "common/layout.h"
#include "device/kernel.h"

/* In 2D, y has one cell and no ghosts. */
Layout layout_make(int dimensions, const int size[AXIS_COUNT], const int periodic[AXIS_COUNT],
                   int ghosts_low, int ghosts_high);

/* Elements in an array, with the slack that a launch along it may overrun. */
size_t layout_length(const Layout *layout);

static inline size_t layout_cells(const Layout *layout) {
    return (size_t)layout->size[AXIS_X] * layout->size[AXIS_Y] * layout->size[AXIS_Z];
}

static inline ptrdiff_t layout_at(const Layout *layout, int x, int y, int z) {
    return layout->first + x + (ptrdiff_t)y * layout->stride[AXIS_Y] +
           (ptrdiff_t)z * layout->stride[AXIS_Z];
}

static inline bool layout_has_axis(const Layout *layout, int axis) {
    return layout->low[axis] > 0;
}

static inline int layout_dimensions(const Layout *layout) {
    return layout_has_axis(layout, AXIS_Y) ? 3 : 2;
}

/* Visits x, y and z, or in 2D x and z. */
#define FOR_EACH_AXIS(axis, layout) \
    for (int(axis) = 0; (axis) < AXIS_COUNT; (axis) += layout_has_axis(layout, AXIS_Y) ? 1 : 2)

/* Spreads an array of three over three arguments of a launch. */
#define XYZ(array) (array)[AXIS_X], (array)[AXIS_Y], (array)[AXIS_Z]

#define LAYOUT(layout) BY_VALUE(Layout, layout)

/* The index of range_cells's first item. */
int layout_cells_start(const Layout *layout);

/* The items of range_side. */
size_t layout_side_length(const Layout *layout, int axis);

Range range_faces(const Layout *layout);
Range range_cells(const Layout *layout);
Range range_side(const Layout *layout, int axis);
Range range_side_rows(const Layout *layout, int axis);
Range range_box(const Layout *layout, const int size[AXIS_COUNT]);

/* A box of the cells, and of `extra` more along each axis. */
Range range_block(const Layout *layout, int extra);

#endif
