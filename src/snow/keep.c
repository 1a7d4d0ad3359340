#include "snow/keep.h"

#include "base/array.h"
#include "grid/keep.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

static const Column snow_columns[] = {
    {COLUMN("air", Snow, air)},
    {COLUMN("spin_up", Snow, spin_up)},
    {COLUMN("lying", Snow, lying)},
    {COLUMN("layers_laid", Snow, layers_laid)},
    {COLUMN("pace", Snow, cover.pace)},
    {COLUMN("unshaped", Snow, cover.unshaped), WITHIN(0, INFINITY)},
    {COLUMN("blocks_wind", Snow, cover.blocks_wind)},
    {COLUMN("fills", Snow, sky.fills)},
    {COLUMN("transport.steps", Snow, transport.steps)},
    {COLUMN("transport.last_step", Snow, transport.last_step)},
    {COLUMN("gauge.steps", Snow, gauge.steps)},
    {COLUMN("reading.pace", Snow, reading.pace)},
    {COLUMN("reading.growth", Snow, reading.growth)},
    {COLUMN("reading.flux", Snow, reading.flux)},
    {COLUMN("reading.depth", Snow, reading.depth)},
    {0},
};

static const Column storm_columns[] = {
    {COLUMN("acceleration", Storm, acceleration), WITHIN(DBL_MIN, DBL_MAX)},
    {COLUMN("flakes_per_cell", Storm, flakes_per_cell), WITHIN(0, INT32_MAX)},
    {COLUMN("flake_amount", Storm, flake_amount), WITHIN(0, FULL_VOXEL)},
    {COLUMN("room_per_cell", Storm, room_per_cell), WITHIN(0, INT32_MAX)},
    {COLUMN("capacity", Storm, capacity)},
    {0},
};

/* What a surface has that the snow in its voxels does not tell. */
typedef struct Top {
    int cell[AXIS_COUNT];
    float gauged;
    int beside[WAY_COUNT];
    SnowStream stream;
} Top;

_Static_assert(sizeof(SnowStream) == 13 * sizeof(float),
               "a new member of SnowStream needs a column here, unless it is 0 between steps");

static const Column top_columns[] = {
    {COLUMN("cell", Top, cell)},
    {COLUMN("gauged", Top, gauged)},
    {COLUMN("beside", Top, beside), WITHIN(SHAFT_OUTSIDE, INT32_MAX)},
    {COLUMN("friction", Top, stream.friction)},
    {COLUMN("growth", Top, stream.growth)},
    {COLUMN("flux", Top, stream.flux)},
    {COLUMN("arrived", Top, stream.arrived)},
    {COLUMN("held", Top, stream.held), WITHIN(0, INT32_MAX)},
    {COLUMN("loose", Top, stream.loose)},
    {COLUMN("supplied", Top, stream.supplied)},
    {COLUMN("spilt", Top, stream.spilt)},
    {COLUMN("edge", Top, stream.edge), WITHIN(0, WAY_COUNT - 1)},
    {COLUMN("due", Top, stream.due)},
    {0},
};

static const Column flake_columns[] = {
    {COLUMN("x", Flake, x)},
    {COLUMN("y", Flake, y)},
    {COLUMN("z", Flake, z)},
    {COLUMN("amount", Flake, amount), WITHIN(1, INT32_MAX)},
    {0},
};

static const Column gate_columns[] = {
    {COLUMN("owed", Gate, owed), WITHIN(0, 1)},
    {COLUMN("serial", Gate, serial)},
    {0},
};

typedef struct Accounts {
    uint32_t words[COUNTER_COUNT];
} Accounts;

#define ACCOUNT(label, account) \
    { (label), (account) * sizeof(uint32_t), 2 * sizeof(uint32_t), VALUE_U32, 0, 0 }

static const Column ledger_columns[] = {
    ACCOUNT("initial", ACCOUNT_INITIAL),   ACCOUNT("fallen", ACCOUNT_FALLEN),
    ACCOUNT("blown_in", ACCOUNT_BLOWN_IN), ACCOUNT("painted", ACCOUNT_PAINTED),
    ACCOUNT("left", ACCOUNT_LEFT),         {0},
};

/* By column, x fastest, and upwards within one. */
static bool comes_before(const int *a, const int *b) {
    return a[AXIS_Y] != b[AXIS_Y]   ? a[AXIS_Y] < b[AXIS_Y]
           : a[AXIS_X] != b[AXIS_X] ? a[AXIS_X] < b[AXIS_X]
                                    : a[AXIS_Z] < b[AXIS_Z];
}

/* Each goes to the surface in its cell. Its neighbours' numbers count only if all are the same. */
static void put_tops(const Top *tops, size_t top_count, Surface *surfaces, SnowStream *streams,
                     size_t count) {
    size_t found = 0;
    const Top *top = tops;
    for (size_t index = 0; index < count; index++) {
        while (top < tops + top_count && comes_before(top->cell, surfaces[index].cell)) {
            top++;
        }
        const bool is_found =
            top < tops + top_count && !comes_before(surfaces[index].cell, top->cell);
        streams[index] = is_found ? top->stream : (SnowStream){0};
        surfaces[index].gauged = is_found ? top->gauged : surfaces[index].gauged;
        found += is_found;
    }
    for (size_t index = 0; found == count && top_count == count && index < count; index++) {
        for (int way = 0; way < WAY_COUNT; way++) {
            surfaces[index].beside[way] = min_int(tops[index].beside[way], (int)count - 1);
        }
    }
}

static void keep_tops(Archive *archive, const Layout *layout, Surface *surfaces,
                      SnowStream *streams, size_t count) {
    const size_t top_count = archive_length(archive, "snow.surfaces", count, layout_cells(layout));
    Top *tops = archive_room(archive, top_count, sizeof *tops);
    if (!tops) {
        return;
    }
    for (size_t index = 0; top_count == count && index < count; index++) {
        const Surface *surface = &surfaces[index];
        tops[index] = (Top){{XYZ(surface->cell)}, surface->gauged, .stream = streams[index]};
        memcpy(tops[index].beside, surface->beside, sizeof surface->beside);
    }
    archive_rows(archive, "snow.surfaces", top_columns, tops, top_count, sizeof *tops);
    if (archive_is_reading(archive)) {
        put_tops(tops, top_count, surfaces, streams, count);
    }
}

/* The surfaces are stacked anew from the voxels. */
static void keep_cover(Snow *snow, Archive *archive) {
    Cover *cover = &snow->cover;
    const Grid *grid = cover->grid;
    keep_rows(archive, "snow.ledger", ledger_columns, cover->counters, 1, sizeof(Accounts));
    if (keep_field(archive, "snow.amounts", VALUE_U32, &grid->layout, cover->amounts,
                   CELL_CENTRED)) {
        cover_restack(cover);
    }
    keep_derived_field(archive, "snow.marks", VALUE_U8, &grid->layout, cover->marks, CELL_CENTRED);

    const size_t count = (size_t)cover->surface_count;
    Surface *surfaces = archive_room(archive, count, sizeof *surfaces);
    SnowStream *streams = archive_room(archive, count, sizeof *streams);
    if (!streams) {
        return;
    }
    buffer_read(cover->surfaces, 0, surfaces, count * sizeof *surfaces);
    buffer_read(snow->transport.streams, 0, streams, count * sizeof *streams);
    keep_tops(archive, &grid->layout, surfaces, streams, count);
    if (archive_is_reading(archive)) {
        buffer_write(cover->surfaces, 0, surfaces, count * sizeof *surfaces);
        buffer_write(snow->transport.streams, 0, streams, count * sizeof *streams);
    }
}

/* Returns how many are in the air, which now come first. */
static size_t gather_flakes(const Flakes *flakes, Flake *slots) {
    size_t count = 0;
    buffer_read(flakes->slots, 0, slots, flakes->fall.capacity * sizeof *slots);
    for (size_t slot = 0; slot < flakes->fall.capacity; slot++) {
        slots[count] = slots[slot];
        count += slots[slot].amount > 0;
    }
    return count;
}

static bool is_in_domain(const Flake *flake, const int *size) {
    return flake->x >= 0 && flake->x < (float)size[AXIS_X] && flake->y >= 0 &&
           flake->y < (float)size[AXIS_Y] && flake->z >= 0 && flake->z < (float)size[AXIS_Z];
}

/* The slots' copy, having served, becomes that of the stack of free ones. */
static void scatter_flakes(const Flakes *flakes, Flake *slots, size_t count) {
    const uint32_t capacity = flakes->fall.capacity;
    buffer_write(flakes->slots, 0, slots, capacity * sizeof *slots);
    uint32_t *stack = (uint32_t *)slots;
    stack[0] = capacity - (uint32_t)count;
    for (uint32_t place = 1; place <= stack[0]; place++) {
        stack[place] = capacity - place;
    }
    buffer_write(flakes->free_slots, 0, stack, (stack[0] + (size_t)1) * sizeof *stack);
}

static void keep_flakes(const Flakes *flakes, const char *table, Archive *archive) {
    const bool is_reading = archive_is_reading(archive);
    Flake *slots = array_new(flakes->fall.capacity + (size_t)1, sizeof *slots);
    if (!slots) {
        archive_fail(archive, FLURRY_NO_RESOURCES, "out of memory");
        return;
    }
    const size_t count = archive_length(
        archive, table, is_reading ? 0 : gather_flakes(flakes, slots), flakes->fall.capacity);
    archive_rows(archive, table, flake_columns, slots, count, sizeof *slots);
    for (size_t index = 0; is_reading && index < count; index++) {
        if (!slots[index].amount || !is_in_domain(&slots[index], flakes->cover->grid->shape.size)) {
            archive_refuse(archive, table);
        }
    }
    if (is_reading) {
        scatter_flakes(flakes, slots, count);
    }
    free(slots);
}

/* Well above any that storm_plan gives this scene, whatever its duration. */
static double largest_pool(const Snow *snow) {
    const double cells = (double)layout_cells(&snow->cover.grid->layout);
    return fmin(8 * fmax(fmax(snow->settings->snow.flakes.value, cells), 2e6), INT32_MAX);
}

/* The pool has the size that was planned for the storm's first duration. */
static void keep_storm(Snow *snow, Archive *archive) {
    Storm storm = *snow->storm;
    ARCHIVE_STRUCT(archive, "snow.storm", storm_columns, &storm);
    if (storm.capacity > largest_pool(snow) ||
        (storm.capacity > 0 ? !(storm.room_per_cell > 0) : storm.flakes_per_cell > 0)) {
        archive_refuse(archive, "snow.storm");
    }
    if (archive_is_reading(archive) && archive_check(archive, NULL) == FLURRY_OK) {
        snow_take_storm(snow, &storm);
    }
}

void snow_keep(Snow *snow, Archive *archive) {
    keep_storm(snow, archive);
    keep_cover(snow, archive);
    keep_flakes(&snow->flakes, "snow.flakes", archive);
    keep_flakes(&snow->transport.spindrift, "snow.spindrift", archive);
    keep_rows(archive, "snow.gates", gate_columns, snow->sky.gates, (size_t)snow->sky.gate_count,
              sizeof(Gate));
    ARCHIVE_STRUCT(archive, "snow", snow_columns, snow);
    Gauge *gauge = &snow->gauge;
    if (keep_array(archive, "snow.gauge.unread", VALUE_F32, gauge->readings)) {
        gauge_send_again(gauge);
    }
}
