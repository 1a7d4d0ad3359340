/* Filling ghost layers, whatever they hold. */
#include "grid/grid.cl"

INLINE int source_of(int ghost, int size, int wraps) {
    return wraps ? (ghost + 4 * size) % size : clamp(ghost, 0, size - 1);
}

/* Each ghost takes the cell at the far side if `wraps`, else the nearest cell. */
#define FILL_GHOSTS(name, type)                                              \
    kernel void name(Layout grid, global type *field, int axis, int wraps) { \
        const SideItem item = item_of_side(grid, axis);                      \
        if (!item.exists) {                                                  \
            return;                                                          \
        }                                                                    \
        global type *line = field + item.start;                              \
        const Index step = stride(grid, axis);                               \
        const int size = grid.size[axis];                                    \
        for (int ghost = -grid.low[axis]; ghost < 0; ghost++) {              \
            line[ghost * step] = line[source_of(ghost, size, wraps) * step]; \
        }                                                                    \
        for (int ghost = size; ghost < size + grid.high[axis]; ghost++) {    \
            line[ghost * step] = line[source_of(ghost, size, wraps) * step]; \
        }                                                                    \
    }

FILL_GHOSTS(fill_ghost_bytes, uchar)
FILL_GHOSTS(fill_ghost_words, uint)
