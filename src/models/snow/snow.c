#include "models/snow/snow.h"

#include "models/snow/fields.h"
#include "models/snow/nesting/exchange.h"
#include "scene/snow_density.h"

#include <stdlib.h>

/* Cells that a flake may fall in a step. */
static const double longest_fall = 0.5;

/* The share of the snow surface's movement that is remembered from one reading to the next, which
 * may be older than the last heap. */
static const double movement_kept = 0.125;

double snow_bytes(const Layout *layout, const Settings *settings, const TimeScaling *scaling) {
    return fields_bytes(&snow_fields, settings, layout, NULL) + snowpack_bytes(layout) +
           saltation_bytes(layout) + flakes_bytes(time_scaling_slots(scaling, layout)) +
           (scaling->capacity ? injection_bytes(layout) : 0);
}

static void lay(Snow *snow, Vec3 centre, double radius, double depth, int account) {
    Deposit laid = {.radius = (float)radius,
                    .depth = (float)depth,
                    .account = account,
                    .seed = (uint32_t)snow->settings->seed + snow->layers_laid++};
    vec3_to_floats(centre, laid.centre);
    snowpack_lay(&snow->snowpack, &laid);
}

static uint32_t slots_due(const Snow *snow) {
    return time_scaling_slots(snow->scaling, &snow->snowpack.grid->layout);
}

static void make_snowfall(Snow *snow, Program *flight_program, Buffer *counters) {
    flakes_init(&snow->flakes, &snow->snowpack, flight_program, counters, snow->settings,
                slots_due(snow));
    injection_init(&snow->injection, &snow->flakes);
}

void snow_init(Snow *snow, Grid *grid, const SnowGround *ground, const Settings *settings,
               TimeScaling *scaling) {
    *snow = (Snow){.settings = settings,
                   .scaling = scaling,
                   .spin_up = spin_up_time(&grid->shape, settings),
                   .lying = snow_mass_of(&settings->snow, settings->snow.depth),
                   .fields = {&snow_fields, snow, grid, .settings = settings}};
    fields_allocate(&snow->fields);
    snowpack_init(&snow->snowpack, grid, ground, settings->snow.neighbours);
    if (settings->snow.depth > 0) {
        lay(snow, vec3(0, 0, 0), INFINITY, settings->snow.depth / grid->shape.cell,
            ACCOUNT_INITIAL);
        snowpack_update(&snow->snowpack);
        snowpack_mark(&snow->snowpack);
    }
    Program *flight_program = grid_program(grid, "models/snow/flight.cl", "");
    make_snowfall(snow, flight_program, snow->snowpack.counters);
    saltation_init(&snow->saltation, &snow->snowpack, flight_program, settings);
    rate_sampler_init(&snow->sampler, grid);
    scaling->acceleration = snow->spin_up > 0 ? 1 : scaling->acceleration;
    snow_follow_settings(snow);
}

static double snow_in_air(const Snow *snow, bool snowing) {
    return snowing ? snow->scaling->flakes_per_cell * snow->scaling->flake_amount : 0;
}

void snow_start(Snow *snow, bool snowing) {
    snow->air = snow_in_air(snow, snowing);
    if (snowing) {
        injection_fill(&snow->injection, ACCOUNT_INITIAL);
    } else {
        flakes_free_all_slots(&snow->flakes);
    }
}

void snow_follow_settings(Snow *snow) {
    TimeScaling *scaling = snow->scaling;
    time_scaling_follow_settings(scaling, &snow->snowpack.grid->shape, snow->settings);
    if (slots_due(snow) > snow->flakes.fall.capacity) {
        make_snowfall(snow, snow->flakes.program, snow->flakes.counters);
        snow_start(snow, false);
    }
    snow->flakes.fall.flakes_per_cell = (float)scaling->flakes_per_cell;
    snow->flakes.fall.amount = scaling->flake_amount;
}

void snow_take_time_scaling(Snow *snow, const TimeScaling *scaling) {
    *snow->scaling = *scaling;
    if (slots_due(snow) != snow->flakes.fall.capacity) {
        make_snowfall(snow, snow->flakes.program, snow->flakes.counters);
    }
    snow->flakes.fall.flakes_per_cell = (float)scaling->flakes_per_cell;
    snow->flakes.fall.amount = scaling->flake_amount;
}

void snow_follow_weather(Snow *snow, double acceleration, bool snowing) {
    snow->scaling->acceleration = acceleration;
    snow_follow_settings(snow);
    const double air = snow_in_air(snow, snowing);
    if (snow->air == 0 && air > 0) {
        injection_fill(&snow->injection, ACCOUNT_BLOWN_IN);
    } else if (snow->air != air) {
        injection_rescale(&snow->injection, air / snow->air, ACCOUNT_BLOWN_IN);
    }
    snow->air = air;
}

void snow_set_ground(Snow *snow, const SnowGround *ground) {
    saltation_stop(&snow->saltation);
    snowpack_update(&snow->snowpack);
    snowpack_set_ground(&snow->snowpack, ground);
    saltation_follow_surfaces(&snow->saltation);
}

static void add_upwind(Snow *snow, double depth) {
    snow->lying = fmax(snow->lying + snow_mass_of(&snow->settings->snow, depth), 0);
}

/* A heap that is so wide as to cover the domain's farthest corner covers the land upwind too. */
void snow_paint(Snow *snow, Vec3 centre, double radius, double depth) {
    const GridShape *shape = &snow->snowpack.grid->shape;
    const double x = fmax(centre.x, shape->size[AXIS_X] - centre.x);
    const double y = shape->dimensions == 3 ? fmax(centre.y, shape->size[AXIS_Y] - centre.y) : 0;
    const double square = (x * x + y * y) / (radius * radius);
    add_upwind(snow, square < 1 ? depth * shape->cell * exp(-square) : 0);
    lay(snow, centre, radius, depth, depth > 0 ? ACCOUNT_PAINTED : ACCOUNT_LEFT);
}

void snow_change_depths(Snow *snow, const float *changes, double upwind) {
    add_upwind(snow, upwind);
    snowpack_change_depths(&snow->snowpack, changes);
    snow->is_written = true;
}

bool snow_is_painted(const Snow *snow) {
    return snow->is_written || snow->layers_laid > (snow->settings->snow.depth > 0);
}

double snow_longest_step(const Snow *snow) {
    return longest_fall * snow->snowpack.grid->shape.cell / snow->settings->snow.fall_speed;
}

/* Much of a storm is in the air. Those flakes change with the acceleration, or the snow surface
 * would get the old rate until they had all landed. */
void snow_accelerate(Snow *snow, double acceleration) {
    const double factor = acceleration / snow->scaling->acceleration;
    snow->scaling->acceleration = acceleration;
    snow_follow_settings(snow);
    injection_rescale(&snow->injection, factor, ACCOUNT_INITIAL);
}

void snow_spin_up(Snow *snow) {
    const Settings *settings = snow->settings;
    snow->spin_up = spin_up_time(&snow->snowpack.grid->shape, settings);
    if (snow->spin_up > 0 && !settings->time.acceleration.given && !settings->weather.present) {
        snow_accelerate(snow, 1);
    }
}

static void track_movement(Snow *snow, double seconds) {
    snow->spin_up -= seconds;
    snow->has_new_reading = rate_sampler_read(&snow->sampler, &snow->saltation, &snow->reading);
    if (snow->has_new_reading) {
        snow->snowpack.movement =
            fmax(snow->reading.movement, movement_kept * snow->snowpack.movement);
    }
}

void snow_step(Snow *snow, double seconds, Processes on) {
    const double storm_seconds = seconds * snow->scaling->acceleration;
    exchange_begin_step(snow, seconds, on.snowfall);
    if (on.snowfall) {
        injection_step(&snow->injection, seconds);
        snow->lying += snow->settings->snow.fall / 3600 * storm_seconds;
    }
    saltation_launch_spindrift(&snow->saltation);
    flakes_move(&snow->flakes, seconds);
    exchange_draw_snowfall(snow);
    flakes_move(&snow->saltation.spindrift, seconds);
    if (on.erosion) {
        exchange_draw_saltation(snow, storm_seconds);
        saltation_step(&snow->saltation, storm_seconds, snow->lying);
    } else {
        saltation_stop(&snow->saltation);
    }
    snowpack_update(&snow->snowpack);
    if (on.avalanches) {
        snowpack_slide(&snow->snowpack, snow->settings->snow.repose,
                       snow_depth_of(&snow->settings->snow, snow->lying));
    }
    snowpack_mark(&snow->snowpack);
    track_movement(snow, seconds);
}

SnowAmount snow_amount(const Snow *snow, double voxels) {
    const SnowSettings *settings = &snow->settings->snow;
    const double mass = voxels * snow_mass_of(settings, snow->snowpack.grid->shape.cell);
    return (SnowAmount){mass, snow_depth_of(settings, mass)};
}

SnowAmount *snow_read_amounts(const Snow *snow) {
    const Snowpack *snowpack = &snow->snowpack;
    const size_t count = snowpack->floor_count;
    float *voxels = device_new_array(snowpack->grid->device, count, sizeof *voxels);
    SnowAmount *amounts =
        voxels ? device_new_array(snowpack->grid->device, count, sizeof *amounts) : NULL;
    snowpack_list_depths(snowpack);
    buffer_read(snowpack->depths, 0, voxels, count * sizeof *voxels);
    for (size_t floor = 0; amounts && floor < count; floor++) {
        amounts[floor] = snow_amount(snow, voxels[floor]);
    }
    free(voxels);
    return amounts;
}
