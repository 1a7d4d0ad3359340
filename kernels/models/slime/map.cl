/* Finding cells in the slime's maps. Beyond a side that is not periodic there is only wall. */
#ifndef MODELS_SLIME_MAP_CL
#define MODELS_SLIME_MAP_CL

#include "grid/grid.cl"
#include "models/slime/shared.h"

/* All bits, or none. Masks keep a kernel free of branches, so that it vectorises. */
INLINE int mask_if(bool condition) {
    return -(int)condition;
}

INLINE int either(bool condition, int yes, int no) {
    return no ^ ((yes ^ no) & mask_if(condition));
}

INLINE int wrapped(Layout map, int axis, int place) {
    const int length = map.size[axis] << PLACE_BITS;
    const int period = length * map.periodic[axis];
    return place + (period & mask_if(place < 0)) - (period & mask_if(place >= length));
}

INLINE int cell_along(Layout map, int axis, int place) {
    return min(max(wrapped(map, axis, place) >> PLACE_BITS, -1), map.size[axis]);
}

/* The cell or the ghost that holds a place, whatever its value. */
INLINE int cell_at(Layout map, int x, int z) {
    return map.first + cell_along(map, AXIS_X, x) + cell_along(map, AXIS_Z, z) * map.stride[AXIS_Z];
}

#endif
