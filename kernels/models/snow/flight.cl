/* Flakes fall through the wind at their terminal speed, until they land or leave.
 *
 * Air does not cross the snow surface, so only their own fall may land them. Within one cell of the
 * snow surface a flake therefore skims: it keeps its height from column to column, and feels the
 * wind normal to the snow surface fade to nothing. Otherwise every step of a voxel slope would
 * catch a stripe of snow. */
#include "models/snow/flake.cl"

typedef struct Flight {
    int3 cell;
    float3 share;  /* its place in the cell */
    float surface; /* the height of the snow under it */
    bool gone;
} Flight;

INLINE float height_of(const Flight *flight) {
    return flight->cell.z + flight->share.z - flight->surface;
}

INLINE void set_level(Flight *flight, float z, int top) {
    flight->cell.z = clamp((int)z, 0, top);
    flight->share.z = fmin(z - flight->cell.z, 1.0f);
}

/* Moves `cell` to the segment beside it that its snow surface slopes on to. False if there is none.
 */
INLINE bool follow_surface(const SurfaceLookup *lookup, int3 *cell, int axis, int direction) {
    const int here = segment_at(lookup, *cell);
    const int way = 2 * axis + (direction > 0);
    if (here < 0 || !is_joined(lookup->surfaces, lookup->surfaces + here, way)) {
        return false;
    }
    *cell = vload3(0, lookup->surfaces[lookup->surfaces[here].beside[way]].cell);
    return true;
}

INLINE float rise_ahead(const SurfaceLookup *lookup, int3 cell, float height, int axis,
                        float speed) {
    return follow_surface(lookup, &cell, axis, speed > 0 ? 1 : -1)
               ? fabs(speed) * (surface_height_at(lookup, cell) - height)
               : 0;
}

INLINE Drift wind_at_level(Layout grid, global const float *u, global const float *v,
                           global const float *w, Flight flight, float z) {
    set_level(&flight, z, grid.size[AXIS_Z] - 1);
    return wind_at(grid, u, v, w, at_cell(grid, flight.cell), flight.share);
}

/* Its z is the rate of climb above the snow surface. */
INLINE Drift skimming_wind(const SurfaceLookup *lookup, global const float *u,
                           global const float *v, global const float *w, const Flight *flight,
                           float sag) {
    const float height = height_of(flight);
    Drift drift =
        wind_at_level(lookup->grid, u, v, w, *flight, flight->surface + fmax(height - sag, 0.5f));
    const float3 high = wind_at_level(lookup->grid, u, v, w, *flight, flight->surface + 1).velocity;
    drift.gain.z = high.z - rise_ahead(lookup, flight->cell, flight->surface, AXIS_X, high.x) -
                   (HAS_Y ? rise_ahead(lookup, flight->cell, flight->surface, AXIS_Y, high.y) : 0);
    drift.velocity.z = drift.gain.z * height;
    return drift;
}

/* A flake takes the wind of half way through its fall; that of the start would carry it too far
 * where the wind slows towards the ground. */
INLINE float sag_of(float fall_speed, float movement) {
    return 0.5f * fall_speed * movement;
}

/* Cells moved in `movement` = dt / h. In a linear field the speed grows exponentially; without
 * these terms of that series, flakes would crowd together wherever the air is strained. */
INLINE float3 path_of(Drift drift, float fall_speed, float movement) {
    const float3 growth = drift.gain * movement;
    return (drift.velocity - (float3)(0, 0, fall_speed)) * movement *
           (1 + growth * (0.5f + growth * (1.0f / 6)));
}

/* Never leaves the segment, except through an open top or bottom. */
INLINE void move_up(const SurfaceLookup *lookup, Flight *flight, float distance, int open_sides) {
    const int top = lookup->grid.size[AXIS_Z] - 1;
    flight->share.z += distance;
    while (flight->share.z >= 1) {
        const int3 above = flight->cell + (int3)(0, 0, 1);
        if (above.z > top || surface_height_at(lookup, above) != flight->surface) {
            flight->gone = above.z > top && open_sides >> (2 * AXIS_Z + 1) & 1;
            flight->share.z = 1;
            return;
        }
        flight->cell = above;
        flight->share.z -= 1;
    }
    while (flight->share.z < 0 && flight->cell.z > flight->surface && !flight->gone) {
        flight->gone = flight->cell.z == 0;
        flight->cell.z -= !flight->gone;
        flight->share.z += 1;
    }
}

/* Into the next column: along the snow surface if it skims, else straight on if there is room. */
INLINE bool cross_over(const SurfaceLookup *lookup, Flight *flight, int axis, int direction) {
    const float height = fmax(height_of(flight), 0.0f);
    Flight next = *flight;
    if (height < 1 && follow_surface(lookup, &next.cell, axis, direction)) {
        next.surface = surface_height_at(lookup, next.cell);
        set_level(&next, next.surface + height, lookup->grid.size[AXIS_Z] - 1);
        if (surface_height_at(lookup, next.cell) == next.surface) {
            *flight = next;
            return true;
        }
        next = *flight;
    }
    if (!pass_sideways(lookup, &next.cell, axis, direction)) {
        return false;
    }
    next.surface = surface_height_at(lookup, next.cell);
    if (height_of(&next) <= 0) {
        return false;
    }
    *flight = next;
    return true;
}

/* Returns the flake's new share of its cell along the axis. At a wall it slides. */
INLINE float move_sideways(const SurfaceLookup *lookup, Flight *flight, int axis, float share,
                           int open_sides) {
    while (share < 0 || share > 1) {
        const int end = share > 0;
        if (!cross_over(lookup, flight, axis, end ? 1 : -1)) {
            const int place = axis == AXIS_X ? flight->cell.x : flight->cell.y;
            const bool at_side = place == (end ? lookup->grid.size[axis] - 1 : 0);
            flight->gone = flight->gone || (at_side && open_sides >> (2 * axis + end) & 1);
            return end;
        }
        share -= end ? 1 : -1;
    }
    return share;
}

/* True if it lands, in which case it has gone only part of the way. */
INLINE bool travel(const SurfaceLookup *lookup, Flight *flight, float3 path, int open_sides) {
    move_up(lookup, flight, path.z, open_sides);
    const bool lands = height_of(flight) <= 0;
    const float part = lands ? clamp(1 - height_of(flight) / path.z, 0.0f, 1.0f) : 1;
    const float2 goal = flight->share.xy + part * path.xy;
    flight->share.z = lands ? flight->surface - flight->cell.z : flight->share.z;
    flight->share.x = move_sideways(lookup, flight, AXIS_X, goal.x, open_sides);
    if (HAS_Y) {
        flight->share.y = move_sideways(lookup, flight, AXIS_Y, goal.y, open_sides);
    }
    return lands;
}

/* The weight of the column `offset` away, by a quadratic B-spline. */
INLINE float spline_weight(float share, int offset) {
    const float low = 0.5f * (1 - share) * (1 - share);
    const float high = 0.5f * share * share;
    return offset < 0 ? low : offset > 0 ? high : 1 - low - high;
}

/* A flake stands for a cloud about a cell wide, and is shared among the columns that its snow
 * surface goes on to. Each part is rounded by `dither`, and the parts sum to the whole. */
INLINE void land(const SurfaceLookup *lookup, global uint *counters, const Flight *flight,
                 uint amount, float dither) {
    float weights = 0;
    uint given = 0;
    for (int y = -HAS_Y; y <= HAS_Y; y++) {
        int3 row = flight->cell;
        if (y) {
            follow_surface(lookup, &row, AXIS_Y, y);
        }
        for (int x = -1; x <= 1; x++) {
            int3 cell = row;
            if (x) {
                follow_surface(lookup, &cell, AXIS_X, x);
            }
            weights +=
                spline_weight(flight->share.x, x) * (HAS_Y ? spline_weight(flight->share.y, y) : 1);
            const bool last = x == 1 && y == HAS_Y;
            const uint due =
                last ? amount : clamp((uint)(weights * amount + dither), given, amount);
            deposit(lookup->surfaces, counters, segment_at(lookup, cell), due - given);
            given = due;
        }
    }
}

/* Flies a flake that may meet something. False if that was the end of it. */
static bool fly_with_care(const SurfaceLookup *lookup, global uint *counters, global const float *u,
                          global const float *v, global const float *w, Snowfall fall,
                          float movement, Flake *flake) {
    const float3 position = (float3)(flake->x, flake->y, flake->z);
    const float chance = chance_of(*flake);
    const uint amount = flake->amount & ~NEWBORN;
    Flight flight = {convert_int3(position), position - floor(position)};
    flight.surface = surface_height_at(lookup, flight.cell);

    const float own_pace = flake->amount & NEWBORN ? movement * chance : movement;
    const float sag = sag_of(fall.fall_speed, own_pace);
    const Drift drift = height_of(&flight) < 1 ? skimming_wind(lookup, u, v, w, &flight, sag)
                                               : wind_at_level(lookup->grid, u, v, w, flight,
                                                               fmax(flake->z - sag, 0.0f));
    bool lands = height_of(&flight) <= 0 ||
                 is_caught(lookup, flight.cell, flight.surface, drift.velocity, fall);
    if (!lands) {
        const float3 path = path_of(drift, fall.fall_speed, own_pace);
        /* The bounds matter only to a wind that has blown up; they turn NaN into a number too. */
        lands = travel(lookup, &flight, fmin(fmax(path, -4.0f), 4.0f), fall.open_sides);
    }
    if (flight.gone) {
        book(counters, ACCOUNT_LEFT, amount);
    } else if (lands) {
        land(lookup, counters, &flight, amount, chance);
    }
    const Flake moved = {place_in(flight.cell.x, flight.share.x),
                         place_in(flight.cell.y, flight.share.y),
                         place_in(flight.cell.z, flight.share.z), amount};
    *flake = moved;
    return !flight.gone && !lands;
}

/* Flakes are sorted by place, so those that come soon after this one are so many elements on. */
#define CELLS_AHEAD 1024

INLINE void prefetch_wind(Layout grid, global const float *u, global const float *v,
                          global const float *w, Index i) {
    PREFETCH(u, i + CELLS_AHEAD);
    PREFETCH(HAS_Y ? v : u, i + CELLS_AHEAD);
    PREFETCH(w, i + CELLS_AHEAD);
    PREFETCH(w, i + CELLS_AHEAD + stride(grid, AXIS_Z));
}

/* Most flakes are in open air and stay there. False, with nothing changed, for the others. One that
 * moves by at most a voxel stays over the columns that its own knows of. */
INLINE bool fly_freely(Layout grid, global const float *u, global const float *v,
                       global const float *w, global const SnowColumn *columns, float fall_speed,
                       float movement, Flake *flake) {
    const float3 position = (float3)(flake->x, flake->y, flake->z);
    const int3 cell = convert_int3(position);
    if (cell.z <= columns[column_at(grid, cell)].open_air || flake->amount & NEWBORN) {
        return false;
    }
    const Index i = at_cell(grid, cell);
    prefetch_wind(grid, u, v, w, i);
    const float3 share = position - convert_float3(cell);
    const float sagged = share.z - sag_of(fall_speed, movement);
    const int lower = sagged < 0;
    const Drift drift = wind_at(grid, u, v, w, i - lower * stride(grid, AXIS_Z),
                                (float3)(share.xy, sagged + lower));
    const float3 path = path_of(drift, fall_speed, movement);
    const float3 goal = position + path;
    const int3 fits = (goal > 0) & (goal < convert_float3(size_of(grid))) & (share + path > -1) &
                      (share + path < 2);
    if (!(fits.x & fits.y & fits.z)) {
        return false;
    }
    flake->x = goal.x;
    flake->y = goal.y;
    flake->z = goal.z;
    return true;
}

/* `movement` is dt / h. */
ITEM_BY_ITEM kernel void move_flakes(Layout grid, global Flake *flakes, global uint *free_slots,
                                     global uint *counters, global Surface *surfaces,
                                     global const float *u, global const float *v,
                                     global const float *w, SEGMENTS, Snowfall fall,
                                     float movement) {
    const uint slot = get_global_id(0);
    if (slot >= fall.capacity || !flakes[slot].amount) {
        return;
    }

    Flake flake = flakes[slot];
    const SurfaceLookup lookup = {grid, ground, columns, surfaces};
    if (fly_freely(grid, u, v, w, columns, fall.fall_speed, movement, &flake) ||
        fly_with_care(&lookup, counters, u, v, w, fall, movement, &flake)) {
        flakes[slot] = flake;
    } else {
        free_slot(flakes, free_slots, slot);
    }
}

kernel void free_all_slots(global Flake *flakes, global uint *free_slots, uint capacity) {
    if (get_global_id(0) < capacity) {
        free_slot(flakes, free_slots, get_global_id(0));
    }
}

/* Fills `transit` from both ends; see grid_migrate. */
kernel void send_flakes(Layout block, global Flake *flakes, global uint *free_slots,
                        global Flake *transit, global uint *leaving, uint capacity) {
    const uint slot = get_global_id(0);
    if (slot >= capacity || !flakes[slot].amount) {
        return;
    }
    const Flake flake = flakes[slot];
    const int x = (int)flake.x - block.offset[AXIS_X];
    const int y = (int)flake.y - block.offset[AXIS_Y];
    const int end = x >= block.size[AXIS_X] || y >= block.size[AXIS_Y];
    if (end || x < 0 || y < 0) {
        const uint before = atomic_inc(leaving + end);
        transit[end ? capacity - 1 - before : before] = flake;
        free_slot(flakes, free_slots, slot);
    }
}

/* All get slots or none, as with injection. Without one, a flake lands where it is. */
kernel void receive_flakes(Layout grid, global Flake *flakes, global const uint *free_slots,
                           global const Flake *transit, int count, global Surface *surfaces,
                           SEGMENTS, global uint *counters) {
    if (get_global_id(0) >= (size_t)count) {
        return;
    }
    const Flake flake = transit[get_global_id(0)];
    if ((uint)count <= free_slots[0]) {
        flakes[slot_for_injected(free_slots, get_global_id(0))] = flake;
    } else {
        deposit(surfaces, counters,
                segment_in(grid, ground, columns, (int3)((int)flake.x, (int)flake.y, (int)flake.z)),
                flake.amount);
    }
}

kernel void book_received(global uint *free_slots, int count) {
    if (get_global_id(0) == 0 && (uint)count <= free_slots[0]) {
        free_slots[0] -= count;
    }
}
