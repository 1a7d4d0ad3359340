/* Finds the walls from the open shares of the faces alone, so solids and snow are alike. */
#include "models/wind/band.cl"

/* 1 for air, and 2 for air whose cell holds a wall. */
kernel void find_contact(Layout grid, OUT(float) contact, IN(uchar) open_x, IN(uchar) open_y,
                         IN(uchar) open_z, IN(uchar) air) {
    const Index i = item_of_cells(grid);
    const bool walled =
        (open_x[i] & open_x[i + 1] & open_z[i] & open_z[i + stride(grid, AXIS_Z)] &
         (HAS_Y ? open_y[i] & open_y[i + stride(grid, AXIS_Y)] : FACE_OPEN)) != FACE_OPEN;
    contact[i] = one_if(air[i] > 0) * (1 + one_if(walled));
}

INLINE float part_of(float3 vector, int axis) {
    return axis == AXIS_X ? vector.x : axis == AXIS_Y ? vector.y : vector.z;
}

INLINE float opening_towards(Layout grid, OPENINGS, Index i, int direction) {
    return part_of(openings(grid, open_x, open_y, open_z, i, direction & 1), direction >> 1);
}

/* A sloping wall is split among the cells in line with its normal, and the slivers alone point
 * anywhere; so those cells are summed. Nothing is summed round a corner or through a thin wall. */
INLINE float3 find_normal(Layout grid, OPENINGS, global const float *contact, Index i) {
    float3 sum = wall_area(grid, open_x, open_y, open_z, i);
    for (int direction = 0; direction < 6; direction++) {
        const Index next = i + step_towards(grid, direction);
        if ((HAS_Y || direction >> 1 != AXIS_Y) && contact[next] == 2) {
            const float3 area = wall_area(grid, open_x, open_y, open_z, next);
            const float along = part_of(area, direction >> 1);
            const bool counts = contact[i] == 2 || (direction & 1 ? along < 0 : along > 0);
            sum += counts * opening_towards(grid, open_x, open_y, open_z, i, direction) * along *
                   along / (dot(area, area) + 1e-12f) * area;
        }
    }
    return sum;
}

/* Along a direction that leads away from the wall, from the wall to the cell's centre: the air in
 * that line of cells, as the faces beside it show. */
INLINE float find_clearance(Layout grid, OPENINGS, global const float *contact, Index i, int away) {
    const Index step = step_towards(grid, away);
    const bool goes_on =
        contact[i + step] * opening_towards(grid, open_x, open_y, open_z, i, away) > 0;
    float3 air = goes_on ? -1.5f : -0.5f;
    Index j = goes_on ? i + step : i;
    for (bool joined = true; joined && j != i - 3 * step; j -= step) {
        air += 0.5f * (openings(grid, open_x, open_y, open_z, j, 0) +
                       openings(grid, open_x, open_y, open_z, j, 1));
        joined = contact[j - step] * opening_towards(grid, open_x, open_y, open_z, j, away ^ 1) > 0;
    }
    const int axis = away >> 1;
    return fmax(part_of(air, (axis + 1) % 3), part_of(air, (axis + 2) % 3));
}

INLINE bool nears_wall(Layout grid, global const float *contact, Index i) {
    const Index y = HAS_Y ? stride(grid, AXIS_Y) : 0;
    const Index z = stride(grid, AXIS_Z);
    return (contact[i] == 2) | (contact[i - 1] == 2) | (contact[i + 1] == 2) |
           (contact[i - y] == 2) | (contact[i + y] == 2) | (contact[i - z] == 2) |
           (contact[i + z] == 2);
}

kernel void measure_walls(Layout grid, global uchar *distances, global uchar *band, TILTS, OPENINGS,
                          global const float *contact) {
    if (!item_is_within(grid.size[AXIS_X], grid.size[AXIS_Y], grid.size[AXIS_Z])) {
        return;
    }
    const Index i = item_in(grid);
    distances[i] = contact[i] > 0 ? DISTANCE_FAR : DISTANCE_NO_AIR;
    if (contact[i] == 0 || !nears_wall(grid, contact, i)) {
        return;
    }
    const float3 area = find_normal(grid, open_x, open_y, open_z, contact, i);
    if (dot(area, area) < 1e-6f) {
        /* In a slit, facing walls leave no normal. */
        distances[i] = contact[i] == 2 ? DISTANCE_ZERO : DISTANCE_FAR;
        band[i] = BAND_AIR | BAND_SLIT;
        first_tilts[i] = second_tilts[i] = NO_TILT;
        return;
    }
    const float3 normal = area * rsqrt(dot(area, area));
    const float3 size = fabs(normal);
    const int axis = size.z >= size.x && size.z >= size.y ? AXIS_Z
                     : size.x >= size.y                   ? AXIS_X
                                                          : AXIS_Y;
    const int away = 2 * axis + (part_of(normal, axis) > 0);
    const float distance =
        part_of(size, axis) * find_clearance(grid, open_x, open_y, open_z, contact, i, away);
    const bool on_side =
        grid.offset[axis] + (int)get_global_id(axis) == (away & 1 ? 0 : grid.whole[axis] - 1);
    distances[i] = clamp((int)(DISTANCE_ZERO + distance * DISTANCE_UNIT + 0.5f), 1,
                         DISTANCE_FAR - (contact[i] == 2));
    band[i] = BAND_AIR | away | (on_side ? BAND_ON_SIDE : 0);
    first_tilts[i] = NO_TILT + convert_int_rte(part_of(normal, (axis + 1) % 3) * NORMAL_UNIT);
    second_tilts[i] = NO_TILT + convert_int_rte(part_of(normal, (axis + 2) % 3) * NORMAL_UNIT);
}

INLINE bool is_near(uchar distance) {
    return (distance != DISTANCE_NO_AIR) & (distance < DISTANCE_FAR);
}

/* The directions in which air of the band lies `reach` cells away. Past the first cell, advection
 * only looks where the wall is not square to the axis. */
INLINE int find_air(Layout grid, global const uchar *distances, TILTS, Index i, int reach) {
    int bits = 0;
    for (int direction = 0; direction < 6; direction++) {
        const Index j = i + reach * step_towards(grid, direction);
        if ((HAS_Y || direction >> 1 != AXIS_Y) && is_near(distances[j])) {
            const bool oblique = first_tilts[j] != NO_TILT || second_tilts[j] != NO_TILT;
            bits |= (reach == 1 || oblique) << direction;
        }
    }
    return bits;
}

INLINE int part_of_solid(Layout grid, global const uchar *distances, TILTS, Index i) {
    const int near = distances[i] == DISTANCE_NO_AIR
                         ? find_air(grid, distances, first_tilts, second_tilts, i, 1)
                         : 0;
    const int deep = distances[i] == DISTANCE_NO_AIR && !near
                         ? find_air(grid, distances, first_tilts, second_tilts, i, 2)
                         : 0;
    return deep ? deep | BAND_DEEP : near;
}

/* measure_walls has marked the air. */
kernel void mark_band(Layout grid, global uchar *band, global const uchar *distances, TILTS) {
    if (!item_is_within(grid.size[AXIS_X] + 1, grid.size[AXIS_Y] + HAS_Y, grid.size[AXIS_Z] + 1)) {
        return;
    }
    const Index i = item_in(grid);
    const bool inside = item_is_within(grid.size[AXIS_X], grid.size[AXIS_Y], grid.size[AXIS_Z]);
    const int part = !inside ? 0
                     : is_near(distances[i])
                         ? band[i]
                         : part_of_solid(grid, distances, first_tilts, second_tilts, i);
    /* Drag acts on the faces of the cells that the wall passes through. */
    const bool fringe = is_near(distances[i - 1]) |
                        (HAS_Y && is_near(distances[i - stride(grid, AXIS_Y)])) |
                        is_near(distances[i - stride(grid, AXIS_Z)]);
    band[i] = part ? part : fringe ? BAND_FRINGE : 0;
}
