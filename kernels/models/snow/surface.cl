/* The bed: the top of the snow on each surface, and how it goes on from one to the next. */
#ifndef MODELS_SNOW_SURFACE_CL
#define MODELS_SNOW_SURFACE_CL

#include "grid/migrate.cl"
#include "models/snow/shared.h"

/* Bed heights of a solid voxel, and of a shaft with no floor. */
#define NO_ROOM 1e6f
#define NO_FLOOR (-1e6f)

/* Neighbouring beds that differ by more than this are parted by a cliff, not joined by a slope. */
#define STEEPEST_SLOPE 1.5f

/* Visits the four ways out of a column, or in 2D the two. */
#define FOR_EACH_WAY(way) for (int way = 0; way < (HAS_Y ? WAY_COUNT : 2); way++)

typedef struct Bed {
    Layout grid;
    global const ushort *ground;
    global const int *shafts;
    global Surface *surfaces;
} Bed;

INLINE void book(global uint *counters, int account, ulong amount) {
    const uint low = (uint)amount;
    const uint carry = atomic_add(counters + account, low) + low < low;
    if ((amount >> 32) + carry) {
        atomic_add(counters + account + 1, (uint)(amount >> 32) + carry);
    }
}

/* Snow that is dropped where nothing holds it has left. */
INLINE void deposit(global Surface *surfaces, global uint *counters, int shaft, uint amount) {
    if (shaft >= 0) {
        atomic_add(&surfaces[shaft].deposits, amount);
    } else {
        book(counters, ACCOUNT_LEFT, amount);
    }
}

INLINE float bed_of(global const Surface *surfaces, int shaft) {
    return shaft >= 0 ? surfaces[shaft].height : shaft == SHAFT_BOTTOMLESS ? NO_FLOOR : NO_ROOM;
}

INLINE int shaft_at(const Bed *bed, int3 cell) {
    return bed->shafts[at_cell(bed->grid, cell)];
}

INLINE float bed_at(const Bed *bed, int3 cell) {
    return bed_of(bed->surfaces, shaft_at(bed, cell));
}

/* The height that a shaft's snow cannot pass. The top layer of the domain stays empty, so that the
 * wind always has a way through. */
INLINE float brim_of(Layout grid, global const Surface *surface) {
    return fmax(min(surface->ceiling, grid.size[AXIS_Z] - 1), surface->floor);
}

/* False for a wall, a side of the domain, and a shaft that is all but full. */
INLINE bool has_room(Layout grid, global const Surface *surfaces, int shaft) {
    return shaft >= 0 ? surfaces[shaft].height < brim_of(grid, surfaces + shaft) - 0.25f
                      : shaft == SHAFT_BOTTOMLESS;
}

INLINE float drop_towards(global const Surface *surfaces, global const Surface *from, int way) {
    return from->height - bed_of(surfaces, from->beside[way]);
}

INLINE bool is_joined(global const Surface *surfaces, global const Surface *from, int way) {
    return fabs(drop_towards(surfaces, from, way)) <= STEEPEST_SLOPE;
}

/* Moves `cell` one along x or y. False if a wall or the end of the domain is in the way. */
INLINE bool pass_sideways(const Bed *bed, int3 *cell, int axis, int direction) {
    int place = (axis == AXIS_X ? cell->x : cell->y) + direction;
    if (!migrate(bed->grid, axis, &place)) {
        return false;
    }
    const int3 next =
        (int3)(axis == AXIS_X ? place : cell->x, axis == AXIS_Y ? place : cell->y, cell->z);
    if (bed->ground[at_cell(bed->grid, direction > 0 ? next : *cell)] & GROUND_WALL_X << axis) {
        return false;
    }
    *cell = next;
    return true;
}

#endif
