#include "models/snow/snow.h"

/* Cells that a flake may fall in a step. */
static const double longest_fall = 0.5;

/* An automatic acceleration is changed by at least this factor, and raised by no more. */
static const double acceleration_step = 1.05;

/* The share of the bed's pace that is remembered from one reading to the next, which may be older
 * than the last heap. */
static const double pace_kept = 0.125;

double snow_bytes(const Layout *layout, const Storm *storm) {
    return cover_bytes(layout) + transport_bytes(layout) +
           flakes_bytes(storm_slots(storm, layout)) + (storm->capacity ? sky_bytes(layout) : 0);
}

static void lay(Snow *snow, Vec3 centre, double radius, double depth, int account) {
    Layer layer = {.radius = (float)radius,
                   .depth = (float)depth,
                   .account = account,
                   .seed = (uint32_t)snow->settings->seed + snow->layers_laid++};
    vec3_to_floats(centre, layer.centre);
    cover_lay(&snow->cover, &layer);
}

static uint32_t slots_due(const Snow *snow) {
    return storm_slots(snow->storm, &snow->cover.grid->layout);
}

static void make_snowfall(Snow *snow, Program *flight_program) {
    flakes_init(&snow->flakes, &snow->cover, flight_program, snow->settings, slots_due(snow));
    sky_init(&snow->sky, &snow->flakes);
}

void snow_init(Snow *snow, Grid *grid, const Substrate *ground, const Settings *settings,
               Storm *storm) {
    *snow = (Snow){.settings = settings,
                   .storm = storm,
                   .spin_up = storm_spin_up(&grid->shape, settings),
                   .lying = settings->snow.depth * settings->snow.density};
    cover_init(&snow->cover, grid, ground, settings->snow.neighbours);
    if (settings->snow.depth > 0) {
        lay(snow, vec3(0, 0, 0), INFINITY, settings->snow.depth / grid->shape.cell,
            ACCOUNT_INITIAL);
        cover_settle(&snow->cover);
        cover_mark(&snow->cover);
    }
    Program *flight_program = grid_program(grid, "models/snow/flight.cl", "");
    make_snowfall(snow, flight_program);
    transport_init(&snow->transport, &snow->cover, flight_program, settings);
    gauge_init(&snow->gauge, grid);
    storm->acceleration = snow->spin_up > 0 ? 1 : storm->acceleration;
    snow_follow_settings(snow);
}

static double snow_in_air(const Snow *snow, bool snowing) {
    return snowing ? snow->storm->flakes_per_cell * snow->storm->flake_amount : 0;
}

void snow_start(Snow *snow, bool snowing) {
    snow->air = snow_in_air(snow, snowing);
    if (snowing) {
        sky_fill(&snow->sky, ACCOUNT_INITIAL);
    } else {
        flakes_free_all_slots(&snow->flakes);
    }
}

void snow_follow_settings(Snow *snow) {
    Storm *storm = snow->storm;
    storm_follow_settings(storm, &snow->cover.grid->shape, snow->settings);
    if (slots_due(snow) > snow->flakes.fall.capacity) {
        make_snowfall(snow, snow->flakes.program);
        snow_start(snow, false);
    }
    snow->flakes.fall.flakes_per_cell = (float)storm->flakes_per_cell;
    snow->flakes.fall.amount = storm->flake_amount;
}

void snow_take_storm(Snow *snow, const Storm *storm) {
    *snow->storm = *storm;
    if (slots_due(snow) != snow->flakes.fall.capacity) {
        make_snowfall(snow, snow->flakes.program);
    }
    snow->flakes.fall.flakes_per_cell = (float)storm->flakes_per_cell;
    snow->flakes.fall.amount = storm->flake_amount;
}

void snow_follow_weather(Snow *snow, double acceleration, bool snowing) {
    snow->storm->acceleration = acceleration;
    snow_follow_settings(snow);
    const double air = snow_in_air(snow, snowing);
    if (snow->air == 0 && air > 0) {
        sky_fill(&snow->sky, ACCOUNT_BLOWN_IN);
    } else if (snow->air != air) {
        sky_refill(&snow->sky, air / snow->air, ACCOUNT_BLOWN_IN);
    }
    snow->air = air;
}

void snow_set_ground(Snow *snow, const Substrate *ground) {
    transport_lull(&snow->transport);
    cover_settle(&snow->cover);
    cover_set_ground(&snow->cover, ground);
    transport_follow_surfaces(&snow->transport);
}

static void add_upwind(Snow *snow, double depth) {
    snow->lying = fmax(snow->lying + depth * snow->settings->snow.density, 0);
}

/* A heap that is so wide as to cover the domain's farthest corner covers the land upwind too. */
void snow_paint(Snow *snow, Vec3 centre, double radius, double depth) {
    const GridShape *shape = &snow->cover.grid->shape;
    const double x = fmax(centre.x, shape->size[AXIS_X] - centre.x);
    const double y = shape->dimensions == 3 ? fmax(centre.y, shape->size[AXIS_Y] - centre.y) : 0;
    const double square = (x * x + y * y) / (radius * radius);
    add_upwind(snow, square < 1 ? depth * shape->cell * exp(-square) : 0);
    lay(snow, centre, radius, depth, depth > 0 ? ACCOUNT_PAINTED : ACCOUNT_LEFT);
}

void snow_change_depths(Snow *snow, const float *changes, double upwind) {
    add_upwind(snow, upwind);
    cover_change_depths(&snow->cover, changes);
    snow->is_written = true;
}

bool snow_is_painted(const Snow *snow) {
    return snow->is_written || snow->layers_laid > (snow->settings->snow.depth > 0);
}

double snow_longest_step(const Snow *snow) {
    return longest_fall * snow->cover.grid->shape.cell / snow->settings->snow.fall_speed;
}

/* Much of a storm is in the air. Those flakes change with the acceleration, or the bed would get
 * the old rate until they had all landed. */
static void accelerate(Snow *snow, double acceleration) {
    const double factor = acceleration / snow->storm->acceleration;
    snow->storm->acceleration = acceleration;
    snow_follow_settings(snow);
    sky_refill(&snow->sky, factor, ACCOUNT_INITIAL);
}

void snow_spin_up(Snow *snow) {
    const Settings *settings = snow->settings;
    snow->spin_up = storm_spin_up(&snow->cover.grid->shape, settings);
    if (snow->spin_up > 0 && !settings->time.acceleration.given && !settings->weather.present) {
        accelerate(snow, 1);
    }
}

/* It goes straight to what is safe after the spin-up, and from then on rises only slowly. */
static void choose_acceleration(Snow *snow, const BedReading *reading, double seconds) {
    const double now = snow->storm->acceleration;
    const double safe =
        storm_safe_acceleration(&snow->cover.grid->shape, snow->settings, reading, seconds);
    if (safe * acceleration_step < now || safe > now * acceleration_step) {
        accelerate(snow, now == 1 ? safe : fmin(safe, now * acceleration_step));
    }
}

static void keep_pace(Snow *snow, double seconds) {
    const Settings *settings = snow->settings;
    snow->spin_up -= seconds;
    if (gauge_read(&snow->gauge, &snow->transport, &snow->reading)) {
        snow->cover.pace = fmax(snow->reading.pace, pace_kept * snow->cover.pace);
        if (!settings->time.acceleration.given && !settings->weather.present &&
            snow->spin_up <= 0) {
            choose_acceleration(snow, &snow->reading, seconds);
        }
    }
}

void snow_step(Snow *snow, double seconds, Processes on) {
    const double storm_seconds = seconds * snow->storm->acceleration;
    if (on.snowfall) {
        sky_bear(&snow->sky, seconds);
        snow->lying += snow->settings->snow.fall / 3600 * storm_seconds;
    }
    transport_shed(&snow->transport);
    flakes_move(&snow->flakes, seconds);
    flakes_move(&snow->transport.spindrift, seconds);
    if (on.erosion) {
        transport_blow(&snow->transport, storm_seconds, snow->lying);
    } else {
        transport_lull(&snow->transport);
    }
    cover_settle(&snow->cover);
    if (on.avalanches) {
        cover_slide(&snow->cover, snow->settings->snow.repose,
                    snow->lying / snow->settings->snow.density);
    }
    cover_mark(&snow->cover);
    keep_pace(snow, seconds);
}

void snow_list_state(const Snow *snow, FieldList *fields) {
    const Transport *transport = &snow->transport;
    field_list_add(fields, (Field){"snow", FIELD_GRID, snow->cover.amounts, CELL_CENTRED});
    field_list_add(fields, (Field){"marks", FIELD_GRID, snow->cover.marks, CELL_CENTRED});
    field_list_add(fields, (Field){"flakes", FIELD_PARTICLES, snow->flakes.slots, 0});
    field_list_add(fields, (Field){"spindrift", FIELD_PARTICLES, transport->spindrift.slots, 0});
    field_list_add(fields, (Field){"streams", FIELD_ARRAY, transport->streams, 0});
    field_list_add(fields, (Field){"ledger", FIELD_SUMS, snow->cover.counters, 0});
}
