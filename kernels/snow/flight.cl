/* Flakes fall through the wind at their terminal speed, until they land or leave.
 *
 * Air does not cross the bed, so only their own fall may land them. Within one cell of the bed a
 * flake therefore skims: it keeps its height from column to column, and feels the wind normal to
 * the bed fade to nothing. Otherwise every step of a voxel slope would catch a stripe of snow. */
#include "snow/flake.cl"

typedef struct Flight {
    int3 cell;
    float3 share; /* its place in the cell */
    float bed;
    bool gone;
} Flight;

INLINE float height_of(const Flight *flight) {
    return flight->cell.z + flight->share.z - flight->bed;
}

INLINE void set_level(Flight *flight, float z, int top) {
    flight->cell.z = clamp((int)z, 0, top);
    flight->share.z = fmin(z - flight->cell.z, 1.0f);
}

INLINE float rise_ahead(const Bed *bed, int3 cell, float height, int axis, float speed) {
    return follow_bed(bed, &cell, axis, speed > 0 ? 1 : -1)
               ? fabs(speed) * (bed_at(bed, cell) - height)
               : 0;
}

INLINE float3 wind_at_level(Layout grid, global const float *u, global const float *v,
                            global const float *w, Flight flight, float z) {
    set_level(&flight, z, grid.size[AXIS_Z] - 1);
    return wind_at(grid, u, v, w, at_cell(grid, flight.cell), flight.share);
}

/* Its z is the rate of climb above the bed. */
INLINE float3 skimming_wind(const Bed *bed, global const float *u, global const float *v,
                            global const float *w, const Flight *flight) {
    const float height = height_of(flight);
    const float3 low = wind_at_level(bed->grid, u, v, w, *flight, flight->bed + fmax(height, 0.5f));
    const float3 high = wind_at_level(bed->grid, u, v, w, *flight, flight->bed + 1);
    const float rise = rise_ahead(bed, flight->cell, flight->bed, AXIS_X, high.x) +
                       (HAS_Y ? rise_ahead(bed, flight->cell, flight->bed, AXIS_Y, high.y) : 0);
    return (float3)(low.xy, (high.z - rise) * height);
}

/* Never leaves the shaft, except through an open top or bottom. */
INLINE void move_up(const Bed *bed, Flight *flight, float distance, int open_sides) {
    const int top = bed->grid.size[AXIS_Z] - 1;
    flight->share.z += distance;
    while (flight->share.z >= 1) {
        const int3 above = flight->cell + (int3)(0, 0, 1);
        if (above.z > top || bed_at(bed, above) != flight->bed) {
            flight->gone = above.z > top && open_sides >> (2 * AXIS_Z + 1) & 1;
            flight->share.z = 1;
            return;
        }
        flight->cell = above;
        flight->share.z -= 1;
    }
    while (flight->share.z < 0 && flight->cell.z > flight->bed && !flight->gone) {
        flight->gone = flight->cell.z == 0;
        flight->cell.z -= !flight->gone;
        flight->share.z += 1;
    }
}

/* Into the next column: along the bed if it skims, else straight on if there is room. */
INLINE bool cross_over(const Bed *bed, Flight *flight, int axis, int direction) {
    const float height = fmax(height_of(flight), 0.0f);
    Flight next = *flight;
    if (height < 1 && follow_bed(bed, &next.cell, axis, direction)) {
        next.bed = bed_at(bed, next.cell);
        set_level(&next, next.bed + height, bed->grid.size[AXIS_Z] - 1);
        if (bed_at(bed, next.cell) == next.bed) {
            *flight = next;
            return true;
        }
        next = *flight;
    }
    if (!pass_sideways(bed, &next.cell, axis, direction)) {
        return false;
    }
    next.bed = bed_at(bed, next.cell);
    if (height_of(&next) <= 0) {
        return false;
    }
    *flight = next;
    return true;
}

/* Returns the flake's new share of its cell along the axis. At a wall it slides. */
INLINE float move_sideways(const Bed *bed, Flight *flight, int axis, float share, int open_sides) {
    while (share < 0 || share > 1) {
        const int end = share > 0;
        if (!cross_over(bed, flight, axis, end ? 1 : -1)) {
            const int place = axis == AXIS_X ? flight->cell.x : flight->cell.y;
            const bool at_side = place == (end ? bed->grid.size[axis] - 1 : 0);
            flight->gone = flight->gone || (at_side && open_sides >> (2 * axis + end) & 1);
            return end;
        }
        share -= end ? 1 : -1;
    }
    return share;
}

/* The weight of the column `offset` away, by a quadratic B-spline. */
INLINE float spline_weight(float share, int offset) {
    const float low = 0.5f * (1 - share) * (1 - share);
    const float high = 0.5f * share * share;
    return offset < 0 ? low : offset > 0 ? high : 1 - low - high;
}

/* A flake stands for a cloud about a cell wide, and is shared among the columns that its bed goes
 * on to. Each part is rounded by `dither`, and the parts sum to the whole. */
INLINE void land(const Bed *bed, global uint *deposits, global uint *stirred, const Flight *flight,
                 uint amount, float dither) {
    float weights = 0;
    uint given = 0;
    for (int y = -HAS_Y; y <= HAS_Y; y++) {
        int3 row = flight->cell;
        if (y) {
            follow_bed(bed, &row, AXIS_Y, y);
        }
        for (int x = -1; x <= 1; x++) {
            int3 cell = row;
            if (x) {
                follow_bed(bed, &cell, AXIS_X, x);
            }
            weights +=
                spline_weight(flight->share.x, x) * (HAS_Y ? spline_weight(flight->share.y, y) : 1);
            const bool last = x == 1 && y == HAS_Y;
            const uint due =
                last ? amount : clamp((uint)(weights * amount + dither), given, amount);
            atomic_add(deposits + at_cell(bed->grid, cell), due - given);
            atomic_or(stirred + column_of(bed->grid, cell), 1);
            given = due;
        }
    }
}

/* `pace` is dt / h. */
kernel void move_flakes(Layout grid, global Flake *flakes, global uint *free_slots,
                        global uint *counters, global uint *deposits, global uint *stirred,
                        global const float *u, global const float *v, global const float *w,
                        global const ushort *ground, global const float *beds,
                        global const uchar *marks, Snowfall fall, float pace) {
    const uint slot = get_global_id(0);
    if (slot >= fall.capacity || !flakes[slot].amount) {
        return;
    }
    const Flake flake = flakes[slot];
    const Bed bed = {grid, ground, beds};
    const float3 position = (float3)(flake.x, flake.y, flake.z);
    const float chance = unit_of(hash_of(as_uint(flake.x) + as_uint(flake.y), as_uint(flake.z)));
    const uint amount = flake.amount & ~NEWBORN;
    Flight flight = {convert_int3(position), position - floor(position)};
    const Index i = at_cell(grid, flight.cell);
    flight.bed = beds[i];

    const float3 wind = height_of(&flight) < 1 ? skimming_wind(&bed, u, v, w, &flight)
                                               : wind_at(grid, u, v, w, i, flight.share);
    bool lands = height_of(&flight) <= 0 ||
                 is_caught(marks[i], flight.cell.z, flight.bed, wind, fall.fall_speed);
    if (!lands) {
        /* The bounds matter only to a wind that has blown up; they turn NaN into a number too. */
        const float3 velocity = wind - (float3)(0, 0, fall.fall_speed);
        const float3 path = velocity * (flake.amount & NEWBORN ? pace * chance : pace);
        const float3 step = fmin(fmax(path, -4.0f), 4.0f);
        move_up(&bed, &flight, step.z, fall.open_sides);
        lands = height_of(&flight) <= 0;
        /* One that lands on the way has gone only part of it. */
        const float part = lands ? clamp(1 - height_of(&flight) / step.z, 0.0f, 1.0f) : 1;
        flight.share.z = lands ? flight.bed - flight.cell.z : flight.share.z;
        const float2 goal = flight.share.xy + part * step.xy;
        flight.share.x = move_sideways(&bed, &flight, AXIS_X, goal.x, fall.open_sides);
        if (HAS_Y) {
            flight.share.y = move_sideways(&bed, &flight, AXIS_Y, goal.y, fall.open_sides);
        }
    }
    if (flight.gone) {
        book(counters, ACCOUNT_LEFT, amount);
    } else if (lands) {
        land(&bed, deposits, stirred, &flight, amount, chance);
    } else {
        const Flake moved = {place_in(flight.cell.x, flight.share.x),
                             place_in(flight.cell.y, flight.share.y),
                             place_in(flight.cell.z, flight.share.z), amount};
        flakes[slot] = moved;
        return;
    }
    free_slot(flakes, free_slots, counters, slot);
}
