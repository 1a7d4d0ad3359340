/* The snow that has settled. Each surface knows its mass and its volume, which fills its segment's
 * voxels from the floor up. */
#include "grid/random.cl"
#include "models/snow/cover.cl"
#include "models/snow/layers.cl"

/* Of a surface's volume, what lies in the voxel at level z. */
INLINE long volume_in(global const Surface *surface, int z) {
    const int level = z - surface->cell[AXIS_Z];
    const long solid = (long)((surface->floor - surface->cell[AXIS_Z]) * FULL_VOXEL);
    return clamp(solid + surface->volume - (long)level * FULL_VOXEL, 0L, (long)FULL_VOXEL) -
           (level ? 0 : solid);
}

/* Over any of the block's layers. */
kernel void find_volumes(Layout layers, Layout block, global uint *volumes, SEGMENTS,
                         global const Surface *surfaces) {
    if (item_is_within(layers.size[AXIS_X], layers.size[AXIS_Y], layers.size[AXIS_Z])) {
        const int3 cell = item_of_box() + offset_of(layers);
        const int segment = segment_in(domain_of(block), ground, columns, cell);
        volumes[item_in(layers)] = segment >= 0 ? volume_in(surfaces + segment, cell.z) : 0;
    }
}

/* Shares each surface's mass among its voxels, by their volumes. */
kernel void spread_masses(Layout grid, global uint *masses, global const Surface *surfaces,
                          int count) {
    global const Surface *here = surfaces + get_global_id(0);
    if (get_global_id(0) >= (size_t)count) {
        return;
    }
    const int3 foot = vload3(0, here->cell);
    const float density = (float)here->mass / fmax((float)here->volume, 1.0f);
    long left = here->mass;
    for (int z = min((int)here->height, here->ceiling - 1); z >= foot.z; z--) {
        const Index i = at(grid, foot.x, foot.y, z);
        masses[i] = z > foot.z ? min(scaled(volume_in(here, z), density), left) : left;
        left -= masses[i];
    }
}

/* Divides each of the columns that are `held` into segments, and gives those their floors. */
kernel void list_surfaces(Layout held, Layout block, global Surface *surfaces,
                          global ushort *ground, global SnowColumn *columns) {
    if (!item_is_within(held.size[AXIS_X], held.size[AXIS_Y], 1)) {
        return;
    }
    const Layout grid = domain_of(block);
    int3 cell = item_of_box() + offset_of(held);
    global SnowColumn *column = columns + column_at(grid, cell);
    int floors = 0;
    int number = SEGMENT_BOTTOMLESS;
    for (; cell.z < grid.size[AXIS_Z]; cell.z++) {
        const int bits = ground[at_cell(grid, cell)];
        if (column->first == SEGMENT_SOLID) {
            number = SEGMENT_SOLID;
        } else if (bits & GROUND_FLOOR) {
            const float floor = cell.z + (float)(bits % GROUND_LEVELS) / GROUND_LEVELS;
            const Surface bare = {.cell = {cell.x, cell.y, cell.z}, .floor = floor};
            number = floors++;
            surfaces[column->first + number] = bare;
        } else if (bits & GROUND_SOLID || number == SEGMENT_SOLID) {
            number = bits & GROUND_SOLID ? SEGMENT_SOLID : SEGMENT_BOTTOMLESS;
        }
        ground[at_cell(grid, cell)] = bits - bits % GROUND_LEVELS + number - SEGMENT_BOTTOMLESS;
        if (number >= 0) {
            surfaces[column->first + number].ceiling = cell.z + 1;
        }
        if (number == SEGMENT_SOLID || bits & GROUND_TOUCHED) {
            column->solid_top = cell.z + 1;
        }
    }
}

/* The surfaces give up their snow for the voxels' `masses`. Each falls to the floor of its segment,
 * or goes on top of a solid that has displaced it. */
kernel void take_masses(Layout block, global Surface *surfaces, SEGMENTS, global const uint *masses,
                        global const ushort *covers, global uint *counters) {
    if (!item_is_within(block.size[AXIS_X], block.size[AXIS_Y], 1)) {
        return;
    }
    const Layout grid = domain_of(block);
    int3 cell = item_of_box() + offset_of(block);
    long carried = 0;
    for (; cell.z < grid.size[AXIS_Z]; cell.z++) {
        const int segment = segment_in(grid, ground, columns, cell);
        carried += masses[at_cell(grid, cell)];
        if (segment >= 0) {
            global Surface *surface = surfaces + segment;
            surface->gain = carried + (cell.z > surface->cell[AXIS_Z] ? surface->gain : 0);
            surface->mass = surface->deposits = surface->moved_volume = 0;
            carried = 0;
        }
    }
    if (carried) {
        book_uncovered(counters, ACCOUNT_LEFT, carried, cover_of(grid, covers, cell));
    }
}

/* Looks from as high as a slope could rise, and if something is in the way there, from the snow
 * surface. */
INLINE int segment_beside(const SurfaceLookup *lookup, global const Surface *surface, int way) {
    const int axis = way / 2;
    const int direction = way % 2 ? 1 : -1;
    int place = surface->cell[axis] + direction;
    if (!migrate(lookup->grid, axis, &place)) {
        return SEGMENT_OUTSIDE;
    }
    for (int low = 0; low < 2; low++) {
        int3 cell = vload3(0, surface->cell);
        cell.z = min((int)(surface->height + (low ? 0 : STEEPEST_SLOPE)), surface->ceiling - 1);
        if (pass_sideways(lookup, &cell, axis, direction) &&
            segment_at(lookup, cell) != SEGMENT_SOLID) {
            return segment_at(lookup, cell);
        }
    }
    return SEGMENT_SOLID;
}

INLINE void join(const SurfaceLookup *lookup, global SnowColumn *columns, global Surface *surface) {
    if (surface->ceiling == lookup->grid.size[AXIS_Z]) {
        columns[column_at(lookup->grid, vload3(0, surface->cell))].snow_top = (int)surface->height;
    }
    FOR_EACH_WAY(way) {
        surface->beside[way] = segment_beside(lookup, surface, way);
    }
}

/* For the surfaces from `first` on, whose heights have come from their owners. */
kernel void join_halos(Layout grid, global Surface *surfaces, int first, int end,
                       global const ushort *ground, global SnowColumn *columns) {
    if (first + get_global_id(0) < (size_t)end) {
        const SurfaceLookup lookup = {grid, ground, columns, surfaces};
        join(&lookup, columns, surfaces + first + get_global_id(0));
    }
}

/* Returns the mass that does not fit. */
INLINE long stack(Layout grid, global Surface *surface, long total, float specific) {
    const int3 foot = vload3(0, surface->cell);
    const long solid = (long)((surface->floor - foot.z) * FULL_VOXEL);
    const long room = (long)((height_limit_of(grid, surface) - foot.z) * FULL_VOXEL) - solid;
    const long volume = min(scaled(total, specific), room);
    const long top = solid + volume;
    surface->mass = volume < room ? total : min(total, scaled(room, 1 / specific));
    surface->volume = volume;
    surface->height = foot.z + (float)top / FULL_VOXEL;
    return total - surface->mass;
}

/* Takes in what each surface has gained and lost, and its layers' density. They are `fresh` after
 * take_masses. */
kernel void update_surfaces(Layout grid, global Surface *surfaces, int count,
                            global const ushort *ground, global SnowColumn *columns,
                            global uint *counters, global float *overflow,
                            global SnowLayers *layers, MassScale scale, int fresh) {
    global Surface *surface = surfaces + get_global_id(0);
    if (get_global_id(0) >= (size_t)count) {
        return;
    }
    if (surface->moved_volume && !scale.is_uniform) {
        SnowLayers own = layers[get_global_id(0)];
        const float density = scale.density * surface->deposits / surface->moved_volume;
        layers_add_debris(&own, scale.unit * (surface->mass + surface->gain),
                          scale.unit * surface->deposits, clamp(density, 1.0f, ICE_DENSITY));
        layers[get_global_id(0)] = own;
    }
    surface->moved_volume = 0;
    const float specific = specific_volume(layers + get_global_id(0), scale);
    if (!fresh && !surface->gain && !surface->deposits &&
        scaled(surface->mass, specific) == surface->volume) {
        return;
    }
    const int half_levels = (int)(2 * surface->height);
    const long lost = stack(grid, surface, mass_lying(surface), specific);
    surface->gain = surface->deposits = 0;
    if (lost) {
        book(counters, ACCOUNT_LEFT, lost);
    }
    if (lost && surface->ceiling == grid.size[AXIS_Z]) {
        atomic_max((global uint *)overflow, as_uint(1.0f));
    }
    if (fresh || half_levels != (int)(2 * surface->height)) {
        const SurfaceLookup lookup = {grid, ground, columns, surfaces};
        join(&lookup, columns, surface);
    }
    surface->sampled_height = fresh ? surface->height : surface->sampled_height;
}

kernel void list_surface_values(global const Surface *surfaces, int count,
                                global const int *numbers, global float *values,
                                global const SnowLayers *layers, MassScale scale,
                                Thresholds thresholds, int which) {
    const size_t index = get_global_id(0);
    if (index < (size_t)count) {
        values[numbers[index]] =
            surface_value(surfaces + index, layers[index], scale, thresholds, which);
    }
}

/* Adds so many units of volume as nominal snow, or takes them from all the layers alike. */
INLINE void change_volume(Layout grid, global Surface *surface, global SnowLayers *layers,
                          global const ushort *covers, global uint *counters, MassScale scale,
                          long change, int account) {
    const long lying = surface->mass + surface->gain;
    const float specific = specific_volume(layers, scale);
    const long volume = scaled(lying, specific);
    const long room = (long)(surface->ceiling - surface->cell[AXIS_Z]) * FULL_VOXEL - volume;
    const bool takes_all = -change >= volume - (volume >> 20);
    const long moved = change > 0  ? min(change, room)
                       : takes_all ? lying
                                   : min(scaled(-change, 1 / specific), lying);
    if (change > 0) {
        change_layers(layers, scale, lying, moved, scale.density);
    }
    surface->gain += change > 0 ? moved : -moved;
    book_uncovered(counters, change > 0 ? account : ACCOUNT_LEFT, moved,
                   cover_of(grid, covers, vload3(0, surface->cell)));
}

/* By so many cells for each of the domain's floors. */
kernel void change_depths(Layout grid, global Surface *surfaces, int count,
                          global const int *numbers, global const float *changes,
                          global SnowLayers *layers, global const ushort *covers,
                          global uint *counters, MassScale scale, int account) {
    const size_t index = get_global_id(0);
    if (index < (size_t)count && changes[numbers[index]] != 0) {
        change_volume(grid, surfaces + index, layers + index, covers, counters, scale,
                      convert_long_rte(changes[numbers[index]] * FULL_VOXEL), account);
    }
}

/* Acts on the segment that is one radius above the centre, or the first one above that. */
kernel void lay_snow(Layout block, global Surface *surfaces, SEGMENTS, global const ushort *covers,
                     global uint *counters, global SnowLayers *layers, MassScale scale,
                     Deposit laid) {
    if (!item_is_within(block.size[AXIS_X], block.size[AXIS_Y], 1)) {
        return;
    }
    const Layout grid = domain_of(block);
    int3 cell = item_of_box() + offset_of(block);
    const int top = grid.size[AXIS_Z] - 1;
    const float2 offset = (convert_float2(cell.xy) + 0.5f - vload2(0, laid.centre)) / laid.radius;
    const float square = offset.x * offset.x + (HAS_Y ? offset.y * offset.y : 0);
    cell.z = (int)clamp(laid.centre[AXIS_Z] + laid.radius, 0.0f, (float)top);
    while (cell.z < top && segment_in(grid, ground, columns, cell) == SEGMENT_SOLID) {
        cell.z++;
    }
    const int segment = segment_in(grid, ground, columns, cell);
    const float dither = unit_of(hash_of(laid.seed, column_of(grid, cell)));
    const float wanted = square < 6 ? fabs(laid.depth) * FULL_VOXEL * exp(-square) : 0;
    const long total = (long)wanted + (wanted - floor(wanted) > dither);
    if (total > 0 && segment >= 0) {
        change_volume(grid, surfaces + segment, layers + segment, covers, counters, scale,
                      laid.depth > 0 ? total : -total, laid.account);
    }
}

INLINE int wrapped(Layout grid, int axis, int place) {
    return !grid.periodic[axis]      ? place
           : place < 0               ? grid.size[axis] - 1
           : place < grid.size[axis] ? place
                                     : 0;
}

/* A voxel is active only next to an obstacle, or to a floor or a wall. The ghosts beyond the domain
 * have none. */
kernel void find_open_air(Layout block, global SnowColumn *columns) {
    if (!item_is_within(block.size[AXIS_X], block.size[AXIS_Y], 1)) {
        return;
    }
    const int3 cell = item_of_box();
    int highest = 0;
    for (int y = cell.y - HAS_Y; y <= cell.y + HAS_Y; y++) {
        for (int x = cell.x - 1; x <= cell.x + 1; x++) {
            const int3 beside = (int3)(wrapped(block, AXIS_X, x), wrapped(block, AXIS_Y, y), 0);
            global const SnowColumn *column = columns + column_at(block, beside);
            highest = max(highest, max(column->solid_top, column->snow_top));
        }
    }
    columns[column_at(block, cell)].open_air = highest + 1;
}
