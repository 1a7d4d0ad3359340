/* The bed as flakes see it.
 *
 * A column is divided into shafts: a floor and the voxels above it, up to the next floor or solid.
 * Every voxel of a shaft holds, in `beds`, the height of the top of that shaft's snow. */
#ifndef SNOW_BED_CL
#define SNOW_BED_CL

#include "common/migrate.cl"
#include "snow/shared.h"

/* Bed heights of a solid voxel, and of a shaft with no floor. */
#define NO_ROOM 1e6f
#define NO_FLOOR (-1e6f)

/* Neighbouring beds that differ by more than this are parted by a cliff, not joined by a slope. */
#define STEEPEST_SLOPE 1.5f

typedef struct Bed {
    Layout grid;
    global const ushort *ground;
    global const float *beds;
} Bed;

INLINE void book(global uint *counters, int account, ulong amount) {
    const uint low = (uint)amount;
    const uint carry = atomic_add(counters + account, low) + low < low;
    if ((amount >> 32) + carry) {
        atomic_add(counters + account + 1, (uint)(amount >> 32) + carry);
    }
}

INLINE float bed_at(const Bed *bed, int3 cell) {
    return bed->beds[at_cell(bed->grid, cell)];
}

INLINE int column_of(Layout grid, int3 cell) {
    return cell.x + grid.size[AXIS_X] * cell.y;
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

/* Moves `cell` to the shaft beside it that its bed slopes on to. False if there is none. */
INLINE bool follow_bed(const Bed *bed, int3 *cell, int axis, int direction) {
    const float height = bed_at(bed, *cell);
    const int top = bed->grid.size[AXIS_Z] - 1;
    int3 next = (int3)(cell->xy, clamp((int)(height + STEEPEST_SLOPE), 0, top));
    next.z = bed_at(bed, next) == height ? next.z : cell->z;
    if (!pass_sideways(bed, &next, axis, direction) ||
        !(fabs(bed_at(bed, next) - height) <= STEEPEST_SLOPE)) {
        return false;
    }
    *cell = next;
    return true;
}

#endif
