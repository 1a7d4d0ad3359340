/* Indexing a dense block of cells on the host, x fastest. */
#ifndef GEOMETRY_CELLS_H
#define GEOMETRY_CELLS_H

#include "base/maths.h"

static inline size_t cell_index(const int size[AXIS_COUNT], const int cell[AXIS_COUNT]) {
    return cell[AXIS_X] +
           (size_t)size[AXIS_X] * (cell[AXIS_Y] + (size_t)size[AXIS_Y] * cell[AXIS_Z]);
}

static inline size_t cell_count(const int size[AXIS_COUNT]) {
    return (size_t)size[AXIS_X] * size[AXIS_Y] * size[AXIS_Z];
}

static inline void cell_of_index(const int size[AXIS_COUNT], size_t index, int cell[AXIS_COUNT]) {
    for (int axis = 0; axis < AXIS_COUNT; index /= size[axis++]) {
        cell[axis] = (int)(index % size[axis]);
    }
}

static inline size_t cell_stride(const int size[AXIS_COUNT], int axis) {
    return (size_t)(axis > AXIS_X ? size[AXIS_X] : 1) * (axis > AXIS_Y ? size[AXIS_Y] : 1);
}

/* Steps through a block, x fastest: for (int c[3] = {0}; c[2] < size[2]; cell_next(size, c)). */
static inline void cell_next(const int size[AXIS_COUNT], int cell[AXIS_COUNT]) {
    for (int axis = 0; ++cell[axis] == size[axis] && axis < AXIS_Z; axis++) {
        cell[axis] = 0;
    }
}

#endif
