/* The snow that has settled. */
#include "common/random.cl"
#include "snow/bed.cl"

INLINE uint room_in(ushort ground) {
    return FULL_VOXEL - ground % GROUND_LEVELS * (FULL_VOXEL / GROUND_LEVELS);
}

/* Stacks `total` on the floor of a shaft of `count` voxels, and returns what does not fit. The top
 * layer of the domain stays empty, so that the wind always has a way through. */
INLINE ulong stack(Layout grid, global uint *amounts, global uchar *cover, global float *beds,
                   global const ushort *ground, Index i, int z, int count, ulong total) {
    const bool has_floor = ground[i] & GROUND_FLOOR;
    const float floor_height = z + 1 - (float)room_in(ground[i]) / FULL_VOXEL;
    const int end = min(z + count, grid.size[AXIS_Z] - 1);
    const float top = fmax(fmin(floor_height + (float)total / FULL_VOXEL, end), floor_height);
    for (int level = z; level < z + count; level++, i += stride(grid, AXIS_Z)) {
        const uint room = room_in(ground[i]);
        const uint amount = has_floor && level < end ? (uint)min(total, (ulong)room) : 0;
        amounts[i] = amount;
        cover[i] = amount == room ? COVER_FULL
                                  : min((int)((float)amount / room * COVER_FULL), COVER_FULL - 1);
        beds[i] = has_floor ? top : NO_FLOOR;
        total -= amount;
    }
    return total;
}

/* Takes in the deposits of each column that has any. Snow without support drops to the floor of
 * its shaft, and what overfills a voxel spills into the one above. */
kernel void settle(Layout grid, global uint *amounts, global uint *deposits, global uchar *cover,
                   global float *beds, global const ushort *ground, global uint *stirred,
                   global uint *counters) {
    const int3 foot = item_of_box();
    if (!item_is_within(grid.size[AXIS_X], grid.size[AXIS_Y], 1) ||
        !stirred[column_of(grid, foot)]) {
        return;
    }
    stirred[column_of(grid, foot)] = 0;
    const Index up = stride(grid, AXIS_Z);
    ulong displaced = 0; /* by a solid that was not there before; it goes on top of that */
    for (int z = 0, count = 0; z < grid.size[AXIS_Z]; z += count) {
        const Index first = at(grid, foot.x, foot.y, z);
        if (ground[first] & GROUND_SOLID) {
            displaced += (ulong)amounts[first] + deposits[first];
            amounts[first] = deposits[first] = 0;
            cover[first] = COVER_SOLID;
            beds[first] = NO_ROOM;
            count = 1;
            continue;
        }
        ulong total = displaced;
        displaced = 0;
        count = 0;
        do {
            total += (ulong)amounts[first + count * up] + deposits[first + count * up];
            deposits[first + count * up] = 0;
            count++;
        } while (z + count < grid.size[AXIS_Z] &&
                 !(ground[first + count * up] & (GROUND_FLOOR | GROUND_SOLID)));
        const ulong lost = stack(grid, amounts, cover, beds, ground, first, z, count, total);
        if (lost) {
            book(counters, ACCOUNT_LEFT, lost);
        }
    }
    if (displaced) {
        book(counters, ACCOUNT_LEFT, displaced);
    }
}

kernel void stir_all(global uint *stirred, int count) {
    if (get_global_id(0) < (size_t)count) {
        stirred[get_global_id(0)] = 1;
    }
}

/* Fills a shaft from its bed upwards, and returns how much found room. */
INLINE ulong heap_up(Layout grid, global uint *deposits, global const float *beds, int3 cell,
                     float bed, ulong wanted) {
    ulong done = 0;
    for (cell.z = (int)bed;
         done < wanted && cell.z < grid.size[AXIS_Z] && beds[at_cell(grid, cell)] == bed;
         cell.z++) {
        const uint part = (uint)min(wanted - done, (ulong)FULL_VOXEL);
        deposits[at_cell(grid, cell)] += part;
        done += part;
    }
    return done;
}

/* Empties a shaft from the top downwards, and returns how much there was to take. */
INLINE ulong dig_out(Layout grid, global uint *amounts, global const float *beds, int3 cell,
                     float bed, ulong wanted) {
    ulong done = 0;
    for (cell.z = clamp((int)ceil(bed) - 1, 0, grid.size[AXIS_Z] - 1);
         done < wanted && cell.z >= 0 && beds[at_cell(grid, cell)] == bed; cell.z--) {
        const uint part = (uint)min(wanted - done, (ulong)amounts[at_cell(grid, cell)]);
        amounts[at_cell(grid, cell)] -= part;
        done += part;
    }
    return done;
}

/* Acts on the shaft that is one radius above the centre, or the first one above that. */
kernel void lay_snow(Layout grid, global uint *amounts, global uint *deposits,
                     global const float *beds, global uint *stirred, global uint *counters,
                     Layer layer) {
    if (!item_is_within(grid.size[AXIS_X], grid.size[AXIS_Y], 1)) {
        return;
    }
    int3 cell = item_of_box();
    const int top = grid.size[AXIS_Z] - 1;
    const float2 offset = (convert_float2(cell.xy) + 0.5f - vload2(0, layer.centre)) / layer.radius;
    const float square = offset.x * offset.x + (HAS_Y ? offset.y * offset.y : 0);
    cell.z = (int)clamp(layer.centre[AXIS_Z] + layer.radius, 0.0f, (float)top);
    while (cell.z < top && beds[at_cell(grid, cell)] == NO_ROOM) {
        cell.z++;
    }
    const float bed = beds[at_cell(grid, cell)];
    const float dither = unit_of(hash_of(layer.seed, column_of(grid, cell)));
    const float wanted = square < 6 ? fabs(layer.depth) * FULL_VOXEL * exp(-square) : 0;
    const ulong total = (ulong)wanted + (wanted - floor(wanted) > dither);
    if (total > 0 && fabs(bed) != NO_ROOM) {
        stirred[column_of(grid, cell)] = 1;
        book(counters, layer.account,
             layer.depth > 0 ? heap_up(grid, deposits, beds, cell, bed, total)
                             : dig_out(grid, amounts, beds, cell, bed, total));
    }
}

INLINE uchar fullest_in_row(IN(uchar) cover, Index i) {
    return max(cover[i], max(cover[i - 1], cover[i + 1]));
}

INLINE uchar fullest_in_plane(Layout grid, IN(uchar) cover, Index i) {
    const Index y = stride(grid, AXIS_Y);
    const uchar beside =
        HAS_Y ? max(fullest_in_row(cover, i - y), fullest_in_row(cover, i + y)) : 0;
    return max(fullest_in_row(cover, i), beside);
}

/* The host defines MOORE as 1 for 26 neighbours, and as 0 for 6. */
kernel void mark_voxels(Layout grid, OUT(uchar) marks, IN(uchar) cover, IN(ushort) ground) {
    const Index i = item_of_faces(grid);
    const Index y = HAS_Y ? stride(grid, AXIS_Y) : 0;
    const Index z = stride(grid, AXIS_Z);
    const uchar fullest =
        MOORE ? max(fullest_in_plane(grid, cover, i),
                    max(fullest_in_plane(grid, cover, i - z), fullest_in_plane(grid, cover, i + z)))
              : max(max(fullest_in_row(cover, i), max(cover[i - y], cover[i + y])),
                    max(cover[i - z], cover[i + z]));
    const bool active = (fullest >= COVER_FULL) | ((ground[i] & GROUND_TOUCHED) != 0);
    marks[i] = (cover[i] >= COVER_FULL ? MARK_OBSTACLE : 0) | (active ? MARK_ACTIVE : 0);
}

/* Solids are in the open fractions already. */
INLINE int snow_in(IN(uchar) cover, Index i) {
    const int byte = cover[i];
    return byte == COVER_SOLID ? 0 : byte;
}

INLINE uchar narrowed(int open, int snow) {
    const int rest = (int)(open * (COVER_FULL - snow) * (1.0f / COVER_FULL) + 0.5f);
    return rest < FACE_NARROWEST ? 0 : rest;
}

/* An upright face is as open as the fuller of its voxels. Snow lies on the bottom of a voxel, so it
 * narrows that face, and closes the top only once it is full. */
kernel void narrow_faces(Layout grid, OUT(uchar) open_x, OUT(uchar) open_y, OUT(uchar) open_z,
                         IN(uchar) solid_x, IN(uchar) solid_y, IN(uchar) solid_z, IN(uchar) cover) {
    const Index i = item_of_faces(grid);
    const int here = snow_in(cover, i);
    open_x[i] = narrowed(solid_x[i], max(here, snow_in(cover, i - 1)));
    if (HAS_Y) {
        open_y[i] = narrowed(solid_y[i], max(here, snow_in(cover, i - stride(grid, AXIS_Y))));
    }
    const bool on_snow = cover[i - stride(grid, AXIS_Z)] == COVER_FULL;
    open_z[i] = narrowed(solid_z[i], on_snow ? COVER_FULL : here);
}
