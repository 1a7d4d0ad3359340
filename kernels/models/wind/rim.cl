/* The ground along a domain's sides, and the order in which their faces are listed. */
#ifndef MODELS_WIND_RIM_CL
#define MODELS_WIND_RIM_CL

#include "grid/grid.cl"

/* The height up to which solids and snow close a column of upright faces. */
INLINE float closed_height(Layout grid, global const uchar *open) {
    int closed = 0;
    for (int z = 0, last = 0; z < grid.size[AXIS_Z]; z++, open += stride(grid, AXIS_Z)) {
        if (*open == FACE_OPEN || *open < last) {
            break;
        }
        last = *open;
        closed += FACE_OPEN - last;
    }
    return closed * (1.0f / FACE_OPEN);
}

/* The rim holds those heights: first the two sides across x, and then the two across y. */
INLINE int place_on_rim(int3 whole, int side, int3 cell) {
    return side < 2 ? side * whole.y + cell.y : 2 * whole.y + (side - 2) * whole.x + cell.x;
}

/* All the faces of the sides are listed by the rim's order and then upwards, and those of the top
 * after them. A ghost has the place of the nearest. */
INLINE int place_on_boundary(int3 whole, int side, int3 cell) {
    const int3 inside = clamp(cell, (int3)0, whole - 1);
    return side < 2 * AXIS_Z ? place_on_rim(whole, side, inside) * whole.z + inside.z
                             : 2 * (whole.x + whole.y) * whole.z + inside.y * whole.x + inside.x;
}

#endif
