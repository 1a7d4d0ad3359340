#include "models/snow/serialise.h"

#include "base/array.h"
#include "grid/serialise.h"
#include "models/snow/accounts.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

static const Column snow_columns[] = {
    {COLUMN("air", Snow, air)},
    {COLUMN("spin_up", Snow, spin_up)},
    {COLUMN("layers_laid", Snow, layers_laid)},
    {COLUMN("is_written", Snow, is_written)},
    {COLUMN("pace", Snow, snowpack.movement)},
    {COLUMN("unshaped", Snow, snowpack.unshaped), WITHIN(0, INFINITY)},
    {COLUMN("blocks_wind", Snow, snowpack.blocks_wind)},
    {COLUMN("fills", Snow, injection.fills)},
    {COLUMN("transport.steps", Snow, saltation.steps)},
    {COLUMN("transport.last_step", Snow, saltation.last_step)},
    {COLUMN("transport.last_wind", Snow, saltation.last_wind)},
    {COLUMN("transport.last_threshold", Snow, saltation.last_threshold)},
    {COLUMN("transport.last_supply", Snow, saltation.last_supply), WITHIN(0, 1)},
    {COLUMN("winds.speed", Snow, winds.speed)},
    {COLUMN("suspension.is_running", Snow, suspension.is_running)},
    {COLUMN("gauge.steps", Snow, sampler.steps)},
    {COLUMN("reading.pace", Snow, reading.movement)},
    {COLUMN("reading.growth", Snow, reading.growth)},
    {COLUMN("reading.flux", Snow, reading.flux)},
    {COLUMN("reading.depth", Snow, reading.depth)},
    {COLUMN("reading.shift", Snow, reading.shift)},
    {0},
};

#define LAYER_COLUMNS(Type)                                                            \
    {COLUMN("layers.loose_share", Type, layers.loose_share), WITHIN(0, 1)},            \
        {COLUMN("layers.water_share", Type, layers.water_share), WITHIN(0, 1)},        \
        {COLUMN("layers.loose_density", Type, layers.loose_density), WITHIN(1, 1000)}, \
        {COLUMN("layers.hard_density", Type, layers.hard_density), WITHIN(1, 1000)},   \
        {COLUMN("layers.log_age", Type, layers.log_age), WITHIN(0, 100)},              \
        {COLUMN("layers.albedo", Type, layers.albedo), WITHIN(0, 1)},                  \
        {COLUMN("layers.skin", Type, layers.skin), WITHIN(-200, 0)}, {                 \
        COLUMN("layers.temperatures", Type, layers.temperatures), WITHIN(-200, 200)    \
    }

static const Column land_columns[] = {
    {COLUMN("lying", OpenLand, mass), WITHIN(0, DBL_MAX)},
    LAYER_COLUMNS(OpenLand),
    {0},
};

static const Column scaling_columns[] = {
    {COLUMN("acceleration", TimeScaling, acceleration), WITHIN(DBL_MIN, DBL_MAX)},
    {COLUMN("flakes_per_cell", TimeScaling, flakes_per_cell), WITHIN(0, INT32_MAX)},
    {COLUMN("flake_amount", TimeScaling, flake_amount), WITHIN(0, FULL_VOXEL)},
    {COLUMN("room_per_cell", TimeScaling, room_per_cell), WITHIN(0, INT32_MAX)},
    {COLUMN("capacity", TimeScaling, capacity)},
    {COLUMN("is_frozen", TimeScaling, is_frozen)},
    {0},
};

/* What a surface has that the snow in its voxels does not tell. */
typedef struct Top {
    int cell[AXIS_COUNT];
    float sampled_height;
    int beside[WAY_COUNT];
    SaltationFlux saltation;
    SurfaceWind wind;
    SnowLayers layers;
} Top;

_Static_assert(sizeof(SaltationFlux) == 16 * sizeof(float),
               "a new member of SaltationFlux needs a column here, unless it is 0 between steps");

static const Column top_columns[] = {
    {COLUMN("cell", Top, cell)},
    {COLUMN("gauged", Top, sampled_height)},
    {COLUMN("beside", Top, beside), WITHIN(SEGMENT_OUTSIDE, INT32_MAX)},
    {COLUMN("friction", Top, saltation.friction_ratio)},
    {COLUMN("growth", Top, saltation.growth)},
    {COLUMN("flux", Top, saltation.flux)},
    {COLUMN("arrived", Top, saltation.arrived)},
    {COLUMN("held", Top, saltation.held)},
    {COLUMN("loose", Top, saltation.loose)},
    {COLUMN("sublimated", Top, saltation.sublimated)},
    {COLUMN("spilt", Top, saltation.over_edge), WITHIN(0, INT32_MAX)},
    {COLUMN("due", Top, saltation.due)},
    {COLUMN("crossed", Top, saltation.crossed)},
    {COLUMN("settling_path", Top, saltation.settling_path), WITHIN(0, 1e12)},
    {COLUMN("next_path", Top, saltation.next_path)},
    {COLUMN("entering_path", Top, saltation.entering_path), WITHIN(0, 1e12)},
    {COLUMN("saturation", Top, saltation.saturation)},
    {COLUMN("wind.mean", Top, wind.mean)},
    {COLUMN("wind.turbulent", Top, wind.turbulent)},
    {COLUMN("wind.height", Top, wind.height), WITHIN(0, INT32_MAX)},
    {COLUMN("wind.shelter", Top, wind.shelter), WITHIN(0, 1)},
    LAYER_COLUMNS(Top),
    {0},
};

static const Column flake_columns[] = {
    {COLUMN("x", Flake, x)},
    {COLUMN("y", Flake, y)},
    {COLUMN("z", Flake, z)},
    {COLUMN("amount", Flake, amount), WITHIN(1, INT32_MAX)},
    {0},
};

static const Column face_columns[] = {
    {COLUMN("owed", InjectionFace, owed), WITHIN(0, 1)},
    {COLUMN("serial", InjectionFace, serial)},
    {0},
};

typedef struct Accounts {
    uint32_t words[COUNTER_COUNT];
} Accounts;

#define ACCOUNT(label, account) \
    { (label), (account) * sizeof(uint32_t), 2 * sizeof(uint32_t), VALUE_U32, 0, 0 }

static const Column ledger_columns[] = {
    ACCOUNT("initial", ACCOUNT_INITIAL),
    ACCOUNT("fallen", ACCOUNT_FALLEN),
    ACCOUNT("blown_in", ACCOUNT_BLOWN_IN),
    ACCOUNT("painted", ACCOUNT_PAINTED),
    ACCOUNT("left", ACCOUNT_LEFT),
    ACCOUNT("to_coarser", ACCOUNT_TO_COARSER),
    ACCOUNT("rain", ACCOUNT_RAIN),
    ACCOUNT("melted", ACCOUNT_MELTED),
    ACCOUNT("sublimated", ACCOUNT_SUBLIMATED),
    ACCOUNT("to_finer", ACCOUNT_TO_FINER),
    {0},
};

/* A block's surfaces on the host. */
typedef struct Copy {
    size_t count; /* its own */
    size_t held;  /* with its halos' */
    size_t total; /* the domain's */
    Surface *surfaces;
    SaltationFlux *fluxes;
    SurfaceWind *winds;
    SnowLayers *layers;
    SnowLayers usual; /* for a surface that has none */
    int32_t *numbers;
} Copy;

static void join_as_kept(Archive *archive, const Top *tops, const Copy *copy) {
    int32_t *places = archive_room(archive, copy->total, sizeof *places);
    for (size_t number = 0; places && number < copy->total; number++) {
        places[number] = SEGMENT_SOLID;
    }
    for (size_t index = 0; places && index < copy->held; index++) {
        places[copy->numbers[index]] = (int32_t)index;
    }
    for (size_t index = 0; places && index < copy->count; index++) {
        for (int way = 0; way < WAY_COUNT; way++) {
            const int kept = min_int(tops[copy->numbers[index]].beside[way], (int)copy->total - 1);
            copy->surfaces[index].beside[way] = kept < 0 ? kept : places[kept];
        }
    }
}

/* Each goes to the surface in its cell. Its neighbours' numbers count only if all are the same. */
static void put_tops(Archive *archive, const Top *tops, size_t top_count, const Copy *copy) {
    size_t found = 0;
    const Top *top = tops;
    for (size_t index = 0; index < copy->count; index++) {
        Surface *surface = &copy->surfaces[index];
        while (top < tops + top_count && floor_comes_before(top->cell, surface->cell)) {
            top++;
        }
        const bool is_found =
            top < tops + top_count && !floor_comes_before(surface->cell, top->cell);
        copy->fluxes[index] = is_found ? top->saltation : (SaltationFlux){0};
        copy->winds[index] = is_found ? top->wind : (SurfaceWind){0};
        copy->layers[index] = is_found ? top->layers : copy->usual;
        surface->sampled_height = is_found ? top->sampled_height : surface->sampled_height;
        found += is_found;
    }
    if (serialise_sum(archive, found) == copy->total && top_count == copy->total) {
        join_as_kept(archive, tops, copy);
    }
}

static const Top *serialise_tops(Archive *archive, const Grid *grid, const Copy *copy,
                                 size_t *count) {
    const size_t top_count = *count =
        archive_length(archive, "snow.surfaces", copy->total, layout_cells(&grid->domain));
    Top *tops = archive_room(archive, top_count, sizeof *tops);
    if (!tops) {
        return NULL;
    }
    for (size_t index = 0; top_count == copy->total && index < copy->count; index++) {
        const Surface *surface = &copy->surfaces[index];
        Top *top = &tops[copy->numbers[index]];
        *top = (Top){{XYZ(surface->cell)},
                     surface->sampled_height,
                     .saltation = copy->fluxes[index],
                     .wind = copy->winds[index],
                     .layers = copy->layers[index]};
        for (int way = 0; way < 2 * (grid->shape.dimensions - 1); way++) {
            top->beside[way] = surface->beside[way] < 0 ? surface->beside[way]
                                                        : copy->numbers[surface->beside[way]];
        }
    }
    serialise_gather(archive, tops, top_count * sizeof *tops);
    for (size_t index = 0; archive_is_reading(archive) && index < top_count; index++) {
        tops[index].layers = copy->usual;
    }
    archive_rows(archive, "snow.surfaces", top_columns, tops, top_count, sizeof *tops);
    return tops;
}

/* What has been read is the first block's. */
static void serialise_ledger(const Snowpack *snowpack, Archive *archive) {
    Accounts accounts = {0};
    buffer_read(snowpack->counters, 0, &accounts, sizeof accounts);
    for (int account = 0; account < ACCOUNTS_END; account += 2) {
        account_set(accounts.words, account,
                    serialise_sum(archive, account_get(accounts.words, account)));
    }
    ARCHIVE_STRUCT(archive, "snow.ledger", ledger_columns, &accounts);
    if (archive_is_reading(archive)) {
        accounts = snowpack->grid->shape.split.block == 0 ? accounts : (Accounts){0};
        buffer_write(snowpack->counters, 0, &accounts, sizeof accounts);
    }
}

/* Version 1 began with no layers: all its snow was loose, and of the nominal density. */
static void serialise_fetch(Snow *snow, Archive *archive) {
    Fetch *fetch = &snow->fetch;
    if (archive_is_reading(archive)) {
        SnowLayers *layers = &fetch->open.layers;
        layers->loose_density = layers->hard_density = (float)snow->settings->snow.density.value;
    }
    ARCHIVE_STRUCT(archive, "snow", land_columns, &fetch->open);
    fetch->eroded = archive_is_reading(archive) ? fetch->open : fetch->eroded;
    ARCHIVE_STRUCT(archive, "snow.fetch", land_columns, &fetch->eroded);
}

/* The surfaces are stacked anew from the voxels, once they have their layers. */
static void serialise_snowpack(Snow *snow, Archive *archive) {
    Snowpack *snowpack = &snow->snowpack;
    const Grid *grid = snowpack->grid;
    serialise_ledger(snowpack, archive);
    fields_serialise(&snow->fields, archive);

    Copy copy = {(size_t)snowpack->surface_count, snowpack_held_surfaces(snowpack),
                 .total = snowpack->floor_count, .usual = snow->fetch.open.layers};
    copy.surfaces = archive_room(archive, copy.count, sizeof(Surface));
    copy.fluxes = archive_room(archive, copy.count, sizeof(SaltationFlux));
    copy.winds = archive_room(archive, copy.count, sizeof(SurfaceWind));
    copy.layers = archive_room(archive, copy.count, sizeof(SnowLayers));
    copy.numbers = archive_room(archive, copy.held, sizeof(int32_t));
    if (!copy.numbers) {
        return;
    }
    buffer_read(snowpack->surfaces, 0, copy.surfaces, copy.count * sizeof(Surface));
    buffer_read(snow->saltation.fluxes, 0, copy.fluxes, copy.count * sizeof(SaltationFlux));
    buffer_read(snow->winds.winds, 0, copy.winds, copy.count * sizeof(SurfaceWind));
    buffer_read(snowpack->numbers, 0, copy.numbers, copy.held * sizeof(int32_t));
    buffer_read(snowpack->layers, 0, copy.layers, copy.count * sizeof(SnowLayers));
    size_t top_count = 0;
    const Top *tops = serialise_tops(archive, grid, &copy, &top_count);
    if (tops && archive_is_reading(archive)) {
        put_tops(archive, tops, top_count, &copy);
        buffer_write(snowpack->layers, 0, copy.layers, copy.count * sizeof(SnowLayers));
        snowpack_take_masses(snowpack);
        snowpack_restack(snowpack);
        buffer_read(snowpack->surfaces, 0, copy.surfaces, copy.count * sizeof(Surface));
        put_tops(archive, tops, top_count, &copy);
        buffer_write(snow->winds.winds, 0, copy.winds, copy.count * sizeof(SurfaceWind));
        buffer_write(snowpack->surfaces, 0, copy.surfaces, copy.count * sizeof(Surface));
        buffer_write(snow->saltation.fluxes, 0, copy.fluxes, copy.count * sizeof(SaltationFlux));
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

/* Those of the block come first, and the slots after them are empty. Returns how many they are. */
static size_t take_own_flakes(const Flakes *flakes, Flake *slots, size_t count, const char *table,
                              Archive *archive) {
    const Grid *grid = flakes->snowpack->grid;
    size_t own = 0;
    for (size_t index = 0; index < count; index++) {
        const Flake flake = slots[index];
        slots[index] = (Flake){0};
        if (!flake.amount || !is_in_domain(&flake, grid->shape.size)) {
            archive_refuse(archive, table);
        } else if (layout_holds(&grid->layout, (int[]){(int)flake.x, (int)flake.y, (int)flake.z})) {
            slots[own++] = flake;
        }
    }
    if (own > flakes->fall.capacity) {
        archive_fail(archive, FLURRY_NO_RESOURCES,
                     "%s: a block has room for %u of \"%s\", not %zu; resume it on the number of "
                     "ranks that wrote it",
                     archive_path(archive), flakes->fall.capacity, table, own);
    }
    return own > flakes->fall.capacity ? 0 : own;
}

static void read_flakes(const Flakes *flakes, const char *table, Archive *archive) {
    const size_t count =
        archive_length(archive, table, 0, serialise_sum(archive, flakes->fall.capacity));
    Flake *slots = array_new(count + flakes->fall.capacity + 1, sizeof *slots);
    if (!slots) {
        archive_fail(archive, FLURRY_NO_RESOURCES, "out of memory");
        return;
    }
    archive_rows(archive, table, flake_columns, slots, count, sizeof *slots);
    scatter_flakes(flakes, slots, take_own_flakes(flakes, slots, count, table, archive));
    free(slots);
}

static void write_flakes(const Flakes *flakes, const char *table, Archive *archive) {
    const bool is_first = flakes->snowpack->grid->shape.split.block == 0;
    const size_t room = serialise_sum(archive, flakes->fall.capacity);
    Flake *slots = array_new((is_first ? room : flakes->fall.capacity) + 1, sizeof *slots);
    if (!slots) {
        archive_fail(archive, FLURRY_NO_RESOURCES, "out of memory");
        return;
    }
    const size_t own = gather_flakes(flakes, slots);
    const size_t count = archive_length(archive, table, serialise_sum(archive, own), room);
    serialise_concatenate(archive, slots, own * sizeof *slots);
    archive_rows(archive, table, flake_columns, slots, is_first ? count : 0, sizeof *slots);
    free(slots);
}

static void serialise_flakes(const Flakes *flakes, const char *table, Archive *archive) {
    (archive_is_reading(archive) ? read_flakes : write_flakes)(flakes, table, archive);
}

/* Version 1 kept the snow that had run off edges as flakes. It is suspended where they were. */
static void suspend_spindrift(Suspension *suspension, const Grid *grid, Archive *archive) {
    static const char table[] = "snow.spindrift";
    const size_t count =
        archive_is_reading(archive)
            ? archive_length(archive, table, 0,
                             4 * layout_cells(&grid->domain) +
                                 LARGEST_GROUP * (grid->shape.split.cuts + (size_t)1))
            : 0;
    Flake *flakes = count ? archive_room(archive, count, sizeof *flakes) : NULL;
    int32_t *loads = flakes ? archive_room(archive, buffer_bytes(suspension->loads), 1) : NULL;
    if (!loads) {
        return;
    }
    archive_rows(archive, table, flake_columns, flakes, count, sizeof *flakes);
    for (const Flake *flake = flakes; flake < flakes + count; flake++) {
        if (!is_in_domain(flake, grid->shape.size)) {
            archive_refuse(archive, table);
            return;
        }
        const int cell[] = {(int)flake->x, (int)flake->y, (int)flake->z};
        if (layout_holds(&grid->layout, cell)) {
            int32_t *load = &loads[layout_at(&grid->domain, XYZ(cell))];
            *load = (int32_t)fmin((double)*load + flake->amount, INT32_MAX);
        }
    }
    buffer_write(suspension->loads, 0, loads, buffer_bytes(suspension->loads));
    suspension->is_running = true;
}

static void serialise_injection(const Injection *injection, Archive *archive) {
    size_t *numbers = injection->faces
                          ? archive_room(archive, (size_t)injection->face_count, sizeof *numbers)
                          : NULL;
    if (numbers) {
        const RowShare share = {injection_list_faces(injection->flakes, NULL, numbers),
                                (size_t)injection->face_count, numbers};
        serialise_shared_rows(archive, "snow.gates", face_columns, injection->faces, &share,
                              sizeof(InjectionFace));
    }
}

/* Well above any that time_scaling_plan gives this scene, whatever its duration. */
static double largest_pool(const Snow *snow) {
    const double cells = (double)layout_cells(&snow->snowpack.grid->domain);
    return fmin(8 * fmax(fmax(snow->settings->snow.flakes.value, cells), 2e6), INT32_MAX);
}

/* The pool has the size that was planned for the storm's first duration. */
static void serialise_time_scaling(Snow *snow, Archive *archive) {
    TimeScaling scaling = *snow->scaling;
    scaling.is_frozen &= !archive_is_reading(archive);
    ARCHIVE_STRUCT(archive, "snow.storm", scaling_columns, &scaling);
    if (scaling.capacity > largest_pool(snow) ||
        (scaling.capacity > 0 ? !(scaling.room_per_cell > 0) : scaling.flakes_per_cell > 0)) {
        archive_refuse(archive, "snow.storm");
    }
    if (archive_is_reading(archive) && archive_check(archive, NULL) == FLURRY_OK) {
        snow_take_time_scaling(snow, &scaling);
    }
}

/* Snow that overflows does so again, and only a live wind leaves a reading unread; so the last two
 * are not kept. */
static void serialise_rate_sampler(RateSampler *sampler, Archive *archive) {
    float unread[READING_COUNT] = {0};
    buffer_read(sampler->readings, 0, unread, READING_SHIFT * sizeof(float));
    if (archive_values(archive, "snow.gauge.unread", VALUE_F32, unread, READING_SHIFT)) {
        buffer_write(sampler->readings, 0, unread, sizeof unread);
        rate_sampler_restart(sampler);
    }
}

void snow_serialise(Snow *snow, Archive *archive) {
    serialise_time_scaling(snow, archive);
    serialise_fetch(snow, archive);
    serialise_snowpack(snow, archive);
    serialise_flakes(&snow->flakes, "snow.flakes", archive);
    suspend_spindrift(&snow->suspension, snow->snowpack.grid, archive);
    serialise_injection(&snow->injection, archive);
    ARCHIVE_STRUCT(archive, "snow", snow_columns, snow);
    serialise_rate_sampler(&snow->sampler, archive);
}
