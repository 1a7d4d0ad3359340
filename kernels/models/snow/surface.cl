/* The top of the snow on each floor, and how it goes on from one floor to the next.
 */
#ifndef MODELS_SNOW_SURFACE_CL
#define MODELS_SNOW_SURFACE_CL

#include "grid/migrate.cl"
#include "grid/random.cl"
#include "models/snow/shared.h"

/* Surface heights of a solid voxel, and of a segment with no floor. */
#define NO_ROOM 1e6f
#define NO_FLOOR (-1e6f)

/* Neighbouring heights that differ by more than this are parted by a cliff, not joined by a
 * slope. */
#define STEEPEST_SLOPE 1.5f

/* Visits the four ways out of a column, or in 2D the two. */
#define FOR_EACH_WAY(way) for (int way = 0; way < (HAS_Y ? WAY_COUNT : 2); way++)

/* What tells a voxel's segment. */
#define SEGMENTS global const ushort *ground, global const SnowColumn *columns

typedef struct SurfaceLookup {
    Layout grid;
    global const ushort *ground;
    global const SnowColumn *columns;
    global Surface *surfaces;
} SurfaceLookup;

INLINE int column_of(Layout grid, int3 cell) {
    return cell.x + grid.size[AXIS_X] * cell.y;
}

INLINE uint key_of_surface(global const Surface *surface, uint seed) {
    const uint3 place = as_uint3(vload3(0, surface->cell));
    return hash_of(hash_of(seed, place.x), place.y << 16 ^ place.z);
}

INLINE void book(global uint *counters, int account, ulong amount) {
    const uint low = (uint)amount;
    const uint carry = atomic_add(counters + account, low) + low < low;
    if ((amount >> 32) + carry) {
        atomic_add(counters + account + 1, (uint)(amount >> 32) + carry);
    }
}

/* Snow that is dropped where nothing holds it has left. */
INLINE void deposit(global Surface *surfaces, global uint *counters, int segment, uint amount) {
    if (segment >= 0) {
        atomic_add(&surfaces[segment].deposits, amount);
    } else {
        book(counters, ACCOUNT_LEFT, amount);
    }
}

/* Over the nominal one. */
INLINE float density_of(global const Surface *surface) {
    return surface->volume > 0 ? (float)surface->mass / (float)surface->volume : 1;
}

/* The same for snow from another surface, which keeps its density. */
INLINE void move_snow(global Surface *surfaces, global uint *counters, int segment, uint amount,
                      float density) {
    deposit(surfaces, counters, segment, amount);
    if (segment >= 0) {
        atomic_add(&surfaces[segment].moved_volume, convert_uint_rte(amount / density));
    }
}

INLINE float surface_height_of(global const Surface *surfaces, int segment) {
    return segment >= 0                    ? surfaces[segment].height
           : segment == SEGMENT_BOTTOMLESS ? NO_FLOOR
                                           : NO_ROOM;
}

INLINE Index column_at(Layout grid, int3 cell) {
    return at(grid, cell.x, cell.y, -grid.low[AXIS_Z]);
}

INLINE int segment_in(Layout grid, SEGMENTS, int3 cell) {
    const int number = ground[at_cell(grid, cell)] % GROUND_LEVELS + SEGMENT_BOTTOMLESS;
    return number < 0 ? number : columns[column_at(grid, cell)].first + number;
}

INLINE int segment_at(const SurfaceLookup *lookup, int3 cell) {
    return segment_in(lookup->grid, lookup->ground, lookup->columns, cell);
}

INLINE float surface_height_at(const SurfaceLookup *lookup, int3 cell) {
    return surface_height_of(lookup->surfaces, segment_at(lookup, cell));
}

/* The height that a segment's snow cannot pass. The top layer of the domain stays empty, so that
 * the wind always has a way through. */
INLINE float height_limit_of(Layout grid, global const Surface *surface) {
    return fmax(min(surface->ceiling, grid.size[AXIS_Z] - 1), surface->floor);
}

/* False for a wall, a side of the domain, and a segment that is all but full. */
INLINE bool has_room(Layout grid, global const Surface *surfaces, int segment) {
    return segment >= 0
               ? surfaces[segment].height < height_limit_of(grid, surfaces + segment) - 0.25f
               : segment == SEGMENT_BOTTOMLESS;
}

INLINE float drop_towards(global const Surface *surfaces, global const Surface *from, int way) {
    return from->height - surface_height_of(surfaces, from->beside[way]);
}

INLINE bool is_joined(global const Surface *surfaces, global const Surface *from, int way) {
    return fabs(drop_towards(surfaces, from, way)) <= STEEPEST_SLOPE;
}

/* Moves `cell` one along x or y. False if a wall or the end of the domain is in the way. */
INLINE bool pass_sideways(const SurfaceLookup *lookup, int3 *cell, int axis, int direction) {
    int place = (axis == AXIS_X ? cell->x : cell->y) + direction;
    if (!migrate(lookup->grid, axis, &place)) {
        return false;
    }
    const int3 next =
        (int3)(axis == AXIS_X ? place : cell->x, axis == AXIS_Y ? place : cell->y, cell->z);
    if (lookup->ground[at_cell(lookup->grid, direction > 0 ? next : *cell)] & GROUND_WALL_X
                                                                                  << axis) {
        return false;
    }
    *cell = next;
    return true;
}

#endif
