/* How a particle leaves a block of the grid. */
#ifndef GRID_MIGRATE_CL
#define GRID_MIGRATE_CL

#include "grid/grid.cl"

/* Brings a cell's coordinate, at most one past either end, back in across a periodic side. False
 * if it has left the domain. */
INLINE bool migrate(Layout grid, int axis, int *place) {
    const int size = grid.size[axis];
    const bool inside = *place >= 0 && *place < size;
    *place += *place < 0 ? size : *place >= size ? -size : 0;
    return inside || grid.periodic[axis];
}

#endif
