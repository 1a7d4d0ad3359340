#include "models/snow/snow.h"

#include "models/snow/fields.h"
#include "scene/snow_density.h"

#include <stdlib.h>

/* Cells that a flake may fall in a step. */
static const double longest_fall = 0.5;

double snow_bytes(const Layout *layout, const Settings *settings, const TimeScaling *scaling) {
    return fields_bytes(&snow_fields, settings, layout, NULL) + snowpack_bytes(layout) +
           surface_winds_bytes(layout) + saltation_bytes(layout) +
           flakes_bytes(layout, time_scaling_slots(scaling, layout)) +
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
               const Weather *weather, Mixing mixing, TimeScaling *scaling) {
    const OpenLand land = open_land_start(weather, settings);
    *snow = (Snow){.settings = settings,
                   .scaling = scaling,
                   .spin_up = spin_up_time(&grid->shape, settings),
                   .fetch = {land, land},
                   .fields = {&snow_fields, snow, grid, .settings = settings}};
    fields_allocate(&snow->fields);
    snowpack_init(&snow->snowpack, grid, ground, &settings->snow, &land.layers);
    if (ground->depths) {
        snowpack_change_depths(&snow->snowpack, ground->depths, ACCOUNT_INITIAL);
    } else if (settings->snow.depth > 0) {
        lay(snow, vec3(0, 0, 0), INFINITY, settings->snow.depth / grid->shape.cell,
            ACCOUNT_INITIAL);
        snowpack_update(&snow->snowpack);
    }
    make_snowfall(snow, grid_program(grid, "models/snow/flight.cl", ""), snow->snowpack.counters);
    surface_winds_init(&snow->winds, &snow->snowpack);
    saltation_init(&snow->saltation, &snow->winds, settings);
    suspension_init(&snow->suspension, &snow->saltation, mixing);
    snow->mean_snowfall.suspension = &snow->suspension;
    snow->weathering_program = grid_program(grid, "models/snow/weathering.cl", "");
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
    suspension_stop(&snow->suspension);
    snowpack_update(&snow->snowpack);
    snowpack_set_ground(&snow->snowpack, ground, &snow->fetch.open.layers);
    surface_winds_follow_surfaces(&snow->winds);
    saltation_follow_surfaces(&snow->saltation);
}

static void add_upwind(Snow *snow, double depth) {
    const OpenLand *open = &snow->fetch.open;
    const double density = depth < 0 && open->mass > 0 ? open->mass / open_land_depth(open)
                                                       : snow->settings->snow.density.value;
    fetch_add(&snow->fetch, depth * density, density);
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
    snowpack_change_depths(&snow->snowpack, changes, ACCOUNT_PAINTED);
    snow->is_written = true;
}

bool snow_is_painted(const Snow *snow) {
    const SnowSettings *settings = &snow->settings->snow;
    return snow->is_written || snow->layers_laid > (settings->depth > 0 && !settings->depth_file);
}

double snow_longest_step(const Snow *snow) {
    return longest_fall * snow->snowpack.grid->shape.cell / snow->settings->snow.fall_speed;
}

/* Much of a storm is in the air. Those flakes change with the acceleration, or the snow surface
 * would get the old rate until they had all landed. */
static void rescale_time(Snow *snow, double acceleration, bool is_frozen) {
    const double before = flake_acceleration(snow->scaling);
    snow->scaling->acceleration = acceleration;
    snow->scaling->is_frozen = is_frozen;
    const double factor = flake_acceleration(snow->scaling) / before;
    snow_follow_settings(snow);
    if (factor != 1) {
        injection_rescale(&snow->injection, factor, ACCOUNT_INITIAL);
    }
}

void snow_accelerate(Snow *snow, double acceleration) {
    rescale_time(snow, acceleration, snow->scaling->is_frozen);
}

void snow_go_live(Snow *snow) {
    rescale_time(snow, 1, false);
}

void snow_spin_up(Snow *snow) {
    const Settings *settings = snow->settings;
    snow->spin_up = spin_up_time(&snow->snowpack.grid->shape, settings);
    if (snow->spin_up > 0 && !settings->time.acceleration.given && !settings->weather.present) {
        snow_accelerate(snow, 1);
    }
}

Thresholds snow_thresholds(const Snow *snow) {
    return open_land_thresholds(&snow->fetch.open, snow->settings);
}

float *snow_read_values(const Snow *snow, int which) {
    const Snowpack *snowpack = &snow->snowpack;
    float *values = device_new_array(snowpack->grid->device, snowpack->floor_count, sizeof *values);
    snowpack_list(snowpack, which, snow_thresholds(snow));
    buffer_read(snowpack->depths, 0, values, snowpack->floor_count * sizeof *values);
    return values;
}

SnowAmount *snow_read_amounts(const Snow *snow) {
    const Grid *grid = snow->snowpack.grid;
    const size_t count = snow->snowpack.floor_count;
    const double cell = grid->shape.cell;
    float *masses = snow_read_values(snow, SURFACE_MASS);
    float *depths = snow_read_values(snow, SURFACE_DEPTH);
    SnowAmount *amounts =
        masses && depths ? device_new_array(grid->device, count, sizeof *amounts) : NULL;
    for (size_t floor = 0; amounts && floor < count; floor++) {
        amounts[floor] = (SnowAmount){snow_mass_of(&snow->settings->snow, masses[floor] * cell),
                                      depths[floor] * cell};
    }
    free(depths);
    free(masses);
    return amounts;
}
