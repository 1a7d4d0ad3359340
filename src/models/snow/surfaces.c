/* Which surfaces a block keeps, and in which order. */
#include "base/array.h"
#include "models/snow/snowpack.h"

#include <limits.h>
#include <stdlib.h>

typedef struct Numbering {
    const Snowpack *snowpack;
    int32_t *floors;     /* before each column of the domain, and one more entry for the end */
    SnowColumn *columns; /* these three are to be the snowpack's */
    int32_t *numbers;
    int32_t *places;
    int count; /* of surfaces so far */
    int place_count;
} Numbering;

typedef enum Listing { AS_SURFACES = 1, AS_PLACES = 2 } Listing;

/* Goes through the columns from `start` to before `end` along the split's axis. Returns how many
 * floors they have. */
static int list_columns(Numbering *numbering, int start, int end, unsigned listing) {
    const Grid *grid = numbering->snowpack->grid;
    const Layout columns = layout_of_columns(&grid->domain);
    const Layout strip = layout_window(&grid->layout, grid->shape.split.axis, start, end);
    int floors = 0;
    for (int y = strip.offset[AXIS_Y]; y < strip.offset[AXIS_Y] + strip.size[AXIS_Y]; y++) {
        for (int x = strip.offset[AXIS_X]; x < strip.offset[AXIS_X] + strip.size[AXIS_X]; x++) {
            const int32_t *floor = &numbering->floors[x + (size_t)strip.whole[AXIS_X] * y];
            int32_t *first = &numbering->columns[layout_at(&columns, x, y, 0)].first;
            *first = listing & AS_SURFACES ? numbering->count : *first;
            for (int level = 0; level < floor[1] - floor[0]; level++, floors++) {
                if (listing & AS_SURFACES) {
                    numbering->numbers[numbering->count++] = floor[0] + level;
                }
                if (listing & AS_PLACES) {
                    numbering->places[numbering->place_count++] = *first + level;
                }
            }
        }
    }
    return floors;
}

static void list_all(Numbering *numbering, Snowpack *snowpack, size_t held_columns) {
    const Layout *block = &snowpack->grid->layout;
    const int axis = snowpack->grid->shape.split.axis;
    const int start = block->offset[axis];
    const int end = start + block->size[axis];
    const int low = HAS_NEIGHBOUR(*block, axis, 0) * HALO;
    const int high = HAS_NEIGHBOUR(*block, axis, 1) * HALO;
    for (size_t column = 0; column < held_columns; column++) {
        numbering->columns[column].first = SEGMENT_SOLID;
    }
    HaloLists *halo_lists = &snowpack->halo_lists;
    snowpack->surface_count = list_columns(numbering, start, end, AS_SURFACES);
    halo_lists->edges[0] = list_columns(numbering, start, start + low, AS_PLACES);
    halo_lists->edges[1] = list_columns(numbering, end - high, end, AS_PLACES);
    halo_lists->halos[0] = list_columns(numbering, start - low, start, AS_SURFACES | AS_PLACES);
    halo_lists->halos[1] = list_columns(numbering, end, end + high, AS_SURFACES | AS_PLACES);
}

/* Returns how many floors the domain has. */
static size_t count_floors(Snowpack *snowpack, const uint16_t *ground, int32_t *floors) {
    const Grid *grid = snowpack->grid;
    const size_t columns = (size_t)grid->shape.size[AXIS_X] * grid->shape.size[AXIS_Y];
    const Layout told = layout_widen(&grid->layout, HALO_MARGIN);
    for (size_t index = 0; index < layout_cells(&told); index++) {
        if (ground[index] & GROUND_FLOOR) {
            const int cell[AXIS_COUNT] = {told.offset[AXIS_X] + (int)(index % told.size[AXIS_X]),
                                          told.offset[AXIS_Y] +
                                              (int)(index / told.size[AXIS_X] % told.size[AXIS_Y])};
            floors[cell[AXIS_X] + (size_t)told.whole[AXIS_X] * cell[AXIS_Y] + 1] +=
                layout_holds(&grid->layout, cell);
        }
    }
    grid_gather_bytes(grid, floors, (columns + 1) * sizeof *floors);
    snowpack->has_overhangs = false;
    for (size_t column = 0; column < columns; column++) {
        snowpack->has_overhangs |= floors[column + 1] > 1;
        if (floors[column + 1] > MOST_FLOORS) {
            device_fail(
                grid->device, FLURRY_BAD_INPUT,
                "the solids have %d floors above one another, and snow can lie on at most %d",
                floors[column + 1], MOST_FLOORS);
        }
        floors[column + 1] += floors[column];
    }
    return (size_t)floors[columns];
}

/* The device frees nothing before its end, so a buffer that is outgrown is doubled. */
static Buffer *fit(const Snowpack *snowpack, Buffer *buffer, const Layout *layout, size_t count,
                   size_t element_bytes) {
    if (buffer && buffer_bytes(buffer) >= count * element_bytes) {
        return buffer;
    }
    const size_t likely = snowpack_likely_surfaces(layout);
    return buffer_create(snowpack->grid->device,
                         (count > likely ? 2 * count : likely) * element_bytes);
}

Buffer *snowpack_fit_buffer(const Snowpack *snowpack, Buffer *buffer, size_t element_bytes) {
    return fit(snowpack, buffer, &snowpack->grid->layout, snowpack_held_surfaces(snowpack),
               element_bytes);
}

static void hand_over(const Snowpack *snowpack, Buffer **buffer, const int32_t *values,
                      size_t count) {
    if (!*buffer || buffer_bytes(*buffer) < count * sizeof *values) {
        *buffer = buffer_create(snowpack->grid->device, (*buffer ? 2 : 1) * count * sizeof *values);
    }
    buffer_write(*buffer, 0, values, count * sizeof *values);
}

static void hand_over_surroundings(Snowpack *snowpack, const SnowGround *ground,
                                   const int32_t *numbers) {
    const size_t count = (size_t)snowpack->surface_count;
    FloorGeometry *own = device_new_array(snowpack->grid->device, count, sizeof *own);
    for (size_t index = 0; own && index < count; index++) {
        own[index] = ground->surroundings[numbers[index]];
    }
    snowpack->surroundings = snowpack_fit_buffer(snowpack, snowpack->surroundings, sizeof *own);
    buffer_write(snowpack->surroundings, 0, own, count * sizeof *own);
    free(own);
}

static void number_surfaces(Snowpack *snowpack, const SnowGround *ground) {
    const Grid *grid = snowpack->grid;
    const Layout held = layout_of_columns(&grid->layout);
    const size_t held_columns = layout_length(&held);
    Numbering numbering = {
        snowpack, array_new((size_t)held.whole[AXIS_X] * held.whole[AXIS_Y] + 1, sizeof(int32_t)),
        .columns = array_new(held_columns, sizeof(SnowColumn))};
    snowpack->floor_count =
        numbering.floors ? count_floors(snowpack, ground->cells, numbering.floors) : 0;
    numbering.numbers = array_new(snowpack->floor_count, sizeof(int32_t));
    numbering.places = array_new(snowpack->floor_count, sizeof(int32_t));
    if (numbering.floors && numbering.columns && numbering.numbers && numbering.places) {
        list_all(&numbering, snowpack, held_columns);
        buffer_write(snowpack->columns, 0, numbering.columns, held_columns * sizeof(SnowColumn));
        hand_over(snowpack, &snowpack->numbers, numbering.numbers, (size_t)numbering.count);
        hand_over(snowpack, &snowpack->halo_lists.places, numbering.places,
                  (size_t)numbering.place_count);
        hand_over_surroundings(snowpack, ground, numbering.numbers);
    } else {
        device_fail(grid->device, FLURRY_NO_RESOURCES, "out of memory");
    }
    free(numbering.places);
    free(numbering.numbers);
    free(numbering.columns);
    free(numbering.floors);
}

/* The surfaces that a block had before the solids changed. */
typedef struct Former {
    int count;
    Surface *surfaces;
    SnowLayers *layers;
} Former;

static bool column_comes_before(const int *a, const int *b) {
    return floor_comes_before((int[]){a[AXIS_X], a[AXIS_Y], 0}, (int[]){b[AXIS_X], b[AXIS_Y], 0});
}

/* Each gets those of the nearest floor that its column had, and rather of one with snow. */
static void pass_on_layers(Snowpack *snowpack, const Former *former, const SnowLayers *bare) {
    const size_t count = (size_t)snowpack->surface_count;
    const int height = snowpack->grid->shape.size[AXIS_Z];
    Surface *surfaces = snowpack_read(snowpack, snowpack->surfaces, sizeof *surfaces);
    SnowLayers *layers = device_new_array(snowpack->grid->device, count, sizeof *layers);
    int first = 0;
    for (size_t index = 0; surfaces && layers && index < count; index++) {
        const int *cell = surfaces[index].cell;
        while (first < former->count && column_comes_before(former->surfaces[first].cell, cell)) {
            first++;
        }
        layers[index] = *bare;
        int nearest = INT_MAX;
        for (int old = first;
             old < former->count && !column_comes_before(cell, former->surfaces[old].cell); old++) {
            const Surface *was = &former->surfaces[old];
            const int distance = abs(was->cell[AXIS_Z] - cell[AXIS_Z]) + (was->mass ? 0 : height);
            layers[index] = distance < nearest ? former->layers[old] : layers[index];
            nearest = min_int(nearest, distance);
        }
    }
    snowpack->layers = snowpack_fit_buffer(snowpack, snowpack->layers, sizeof *layers);
    buffer_clear(snowpack->layers);
    buffer_write(snowpack->layers, 0, layers, count * sizeof *layers);
    free(layers);
    free(surfaces);
}

void snowpack_set_ground(Snowpack *snowpack, const SnowGround *ground, const SnowLayers *bare) {
    Former former = {0, snowpack_read(snowpack, snowpack->surfaces, sizeof(Surface)),
                     snowpack_read(snowpack, snowpack->layers, sizeof(SnowLayers))};
    former.count = former.surfaces && former.layers ? snowpack->surface_count : 0;
    snowpack_spread_masses(snowpack);
    grid_scatter(snowpack->grid, snowpack->ground, CELL_CENTRED, ground->cells);
    number_surfaces(snowpack, ground);
    snowpack->surfaces = snowpack_fit_buffer(snowpack, snowpack->surfaces, sizeof(Surface));
    snowpack->depths = fit(snowpack, snowpack->depths, &snowpack->grid->domain,
                           snowpack->floor_count, sizeof(float));
    const Layout held = snowpack_columns(snowpack);
    LAUNCH(snowpack->program, "list_surfaces", range_columns(&held), LAYOUT(&held),
           LAYOUT(&snowpack->grid->layout), snowpack->surfaces, SEGMENTS(snowpack));
    snowpack_take_masses(snowpack);
    pass_on_layers(snowpack, &former, bare);
    free(former.layers);
    free(former.surfaces);
    snowpack_restack(snowpack);

    snowpack->unshaped = INFINITY;
}

void snowpack_init(Snowpack *snowpack, Grid *grid, const SnowGround *ground,
                   const SnowSettings *settings, const SnowLayers *bare) {
    snowpack->grid = grid;
    snowpack->settings = settings;
    snowpack->program = grid_program(grid, "models/snow/snowpack.cl", "");
    snowpack->faces_program = grid_program(grid, "models/snow/faces.cl", "");
    snowpack->slide_program = grid_program(grid, "models/snow/slide.cl", "");

    const Layout columns = layout_of_columns(&grid->layout);
    snowpack->columns = grid_field(grid, &columns, sizeof(SnowColumn));
    snowpack->counters = buffer_create(grid->device, COUNTER_COUNT * sizeof(uint32_t));
    snowpack->overflow = buffer_create(grid->device, sizeof(float));
    snowpack_set_ground(snowpack, ground, bare);
}
