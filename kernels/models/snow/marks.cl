/* Which voxels are obstacles, and which are active: ready to catch flakes. */
#ifndef MODELS_SNOW_MARKS_CL
#define MODELS_SNOW_MARKS_CL

#include "models/snow/surface.cl"

/* Brings a cell that is just past a periodic side back in. False if it is outside the domain. */
INLINE bool enter_domain(Layout grid, int3 *cell) {
    int x = cell->x, y = cell->y;
    const bool is_inside = migrate(grid, AXIS_X, &x) && migrate(grid, AXIS_Y, &y);
    *cell = (int3)(x, y, cell->z);
    return is_inside && cell->z >= 0 && cell->z < grid.size[AXIS_Z];
}

/* It is solid, or full of snow. */
INLINE bool is_obstacle(const SurfaceLookup *lookup, int3 cell) {
    return enter_domain(lookup->grid, &cell) && surface_height_at(lookup, cell) >= cell.z + 1;
}

static bool is_active(const SurfaceLookup *lookup, int3 cell, bool is_moore) {
    bool is_so = lookup->ground[at_cell(lookup->grid, cell)] & GROUND_TOUCHED;
    for (int index = 0; index < (HAS_Y ? 27 : 9) && !is_so; index++) {
        const int3 step = (int3)(index % 3 - 1, HAS_Y * (index / 9 - 1), index / 3 % 3 - 1);
        is_so = (is_moore || step.x * step.x + step.y * step.y + step.z * step.z <= 1) &&
                is_obstacle(lookup, cell + step);
    }
    return is_so;
}

#endif
