#include "models/snow/time_scaling.h"

#include "scene/snow_density.h"

/* Flakes that must land on a column for its depth to come out smooth. */
static const double landings_per_column = 64;

/* The usual number of flakes, and the most that a short run is given to reach those landings. */
static const double usual_flakes_per_cell = 0.25;
static const double most_flakes_per_cell = 32;
static const double most_extra_flakes = 2e6;

/* A 2D flake is shared among three columns, not nine, so it takes this many times the flakes. */
static const double more_in_a_section = 4;

/* Cells that snowfall may raise the snow surface in the time that the air takes to cross the
 * domain. */
static const double rise_per_crossing = 0.05;

/* The fastest that a drift may grow or shrink, as a share of the wind's speed. */
static const double drift_speed_share = 0.005;

/* The snow that blows over a column in one step may amount to this share of the greatest depth, or
 * on nearly bare ground to so many metres. At more cells than the last, the snow surface would
 * oscillate. */
static const double load_share = 0.025;
static const double harmless_load = 0.004;
static const double stable_load = 0.1;

/* In a frozen wind: the cells that the snow surface may move in a step, and that may blow over a
 * column; and how often the flux, which moves on by a column a step, must cross the grid in the
 * run. */
static const double frozen_move = 0.03;
static const double frozen_load = 0.4;
static const double frozen_crossings = 12;

/* A forecast for exposed snow is about so many times the flux that most runs reach. */
static const double exposed_excess = 3;

/* The most for a wind with no snowfall and no end. */
static const double endless_acceleration = 1e4;

/* The wind is spun up for so many crossings, reckoned at no less than this speed in m/s: a slower
 * one moves no snow. */
static const double spin_up_crossings = 2;
static const double gentle_wind = 4;

/* Flakes are at most as dense as they came in, but the pool must not run dry by chance. */
static const double spare_slots = 1.15;

/* Metres of settled snow a storm second. A millimetre of water is a kilogram a square metre. */
static double growth_of(const SnowSettings *snow) {
    return snow_depth_of(snow, snow->fall / 3600);
}

static double cells_of(const GridShape *shape) {
    return (double)shape->size[AXIS_X] * shape->size[AXIS_Y] * shape->size[AXIS_Z];
}

/* Cells that a flake falls in a wind second. A column gets this times the flakes a cell. */
static double fall_rate(const GridShape *shape, const SnowSettings *snow) {
    return snow->fall_speed / shape->cell;
}

static double length_of(const GridShape *shape) {
    return fmax(shape->size[AXIS_X], shape->size[AXIS_Y]) * shape->cell;
}

/* As fast as lets the wind follow the snowfall, and leaves time for enough flakes to land in a
 * storm of so many seconds. It may be infinite. */
static double smooth_acceleration(const GridShape *shape, const Settings *settings,
                                  double duration) {
    const SnowSettings *snow = &settings->snow;
    const double crossing =
        fmin(length_of(shape) / settings->wind.speed, shape->size[AXIS_Z] / fall_rate(shape, snow));
    const double smooth = landings_per_column / usual_flakes_per_cell / fall_rate(shape, snow);
    return fmin(rise_per_crossing * shape->cell / crossing / growth_of(snow),
                duration / fmax(smooth, 4 * crossing));
}

static double planned_acceleration(const GridShape *shape, const Settings *settings) {
    const OptionalNumber duration = settings->time.duration;
    const double acceleration =
        smooth_acceleration(shape, settings, duration.given ? duration.value : INFINITY);
    const double endless = settings->wind.speed > 0 ? endless_acceleration : 1;
    return fmax(isfinite(acceleration) ? acceleration : endless, 1);
}

double time_scaling_snowfall_limit(const GridShape *shape, const Settings *settings,
                                   double millimetres) {
    return smooth_acceleration(shape, settings, millimetres / settings->snow.fall * 3600);
}

double flow_through_time(const GridShape *shape, const Settings *settings) {
    return length_of(shape) / fmax(settings->wind.speed, gentle_wind);
}

double spin_up_time(const GridShape *shape, const Settings *settings) {
    return settings->wind.speed > 0 ? spin_up_crossings * flow_through_time(shape, settings) : 0;
}

/* At which so many cells of snow blow over a column in a step. */
static double acceleration_for(const GridShape *shape, const Settings *settings, double load,
                               double flux, double seconds) {
    return snow_mass_of(&settings->snow, load) * shape->cell * shape->cell / (flux * seconds);
}

double time_scaling_flux_limit(const GridShape *shape, const Settings *settings, double flux,
                               double seconds) {
    return acceleration_for(shape, settings, stable_load, flux, seconds);
}

double time_scaling_surface_limit(const GridShape *shape, const Settings *settings,
                                  const SurfaceRates *reading, double seconds) {
    const double speed = fmax(settings->wind.speed, gentle_wind);
    const double load =
        fmin(fmax(load_share * reading->depth, harmless_load / shape->cell), stable_load);
    return fmin(drift_speed_share * speed / reading->growth,
                acceleration_for(shape, settings, load, reading->flux, seconds));
}

double time_scaling_limit(const GridShape *shape, const Settings *settings,
                          const SurfaceRates *reading, double seconds) {
    return clamp(time_scaling_surface_limit(shape, settings, reading, seconds), 1,
                 planned_acceleration(shape, settings));
}

double time_scaling_frozen_step(const GridShape *shape, const Settings *settings,
                                const SurfaceRates *reading, double flux, double duration) {
    const double growth = reading->growth + growth_of(&settings->snow);
    const double moving = frozen_move * shape->cell / growth;
    const double lagging = duration * shape->cell / (frozen_crossings * length_of(shape));
    const double stable = acceleration_for(shape, settings, frozen_load,
                                           fmax(reading->flux, flux / exposed_excess), 1);
    return fmin(fmin(moving, stable), flux > 0 ? lagging : INFINITY);
}

static double wanted_flakes_per_cell(const GridShape *shape, const Settings *settings,
                                     double acceleration) {
    if (settings->snow.flakes.given) {
        return settings->snow.flakes.value / cells_of(shape);
    }
    const double factor = shape->dimensions == 2 ? more_in_a_section : 1;
    if (!settings->time.duration.given) {
        return factor * usual_flakes_per_cell;
    }
    const double wind_seconds = settings->time.duration.value / acceleration;
    const double smooth = landings_per_column / (fall_rate(shape, &settings->snow) * wind_seconds);
    const double most = fmin(most_flakes_per_cell, most_extra_flakes / cells_of(shape));
    return fmax(factor * usual_flakes_per_cell, fmin(factor * smooth, most));
}

static void make_room(TimeScaling *scaling, const GridShape *shape, double flakes_per_cell) {
    const double columns = (double)shape->size[AXIS_X] * shape->size[AXIS_Y];
    const double per_column = flakes_per_cell * (shape->size[AXIS_Z] + 2) * spare_slots;
    scaling->room_per_cell = flakes_per_cell;
    scaling->capacity = (uint32_t)fmin(columns * ceil(per_column) + LARGEST_GROUP, INT32_MAX);
}

void time_scaling_follow_settings(TimeScaling *scaling, const GridShape *shape,
                                  const Settings *settings) {
    const SnowSettings *snow = &settings->snow;
    const OptionalNumber asked = settings->time.acceleration;
    scaling->acceleration = asked.given ? asked.value : scaling->acceleration;
    scaling->flakes_per_cell = 0;
    if (snow->fall == 0) {
        return;
    }
    /* The share of the air that is snow. The rising surface meets the flakes part of the way. */
    const double rise = growth_of(snow) * flake_acceleration(scaling);
    const double units_per_cell = FULL_VOXEL * rise / (snow->fall_speed + rise);
    if (scaling->capacity == 0) {
        const double wanted = wanted_flakes_per_cell(shape, settings, scaling->acceleration);
        make_room(scaling, shape, fmax(wanted, units_per_cell / FULL_VOXEL));
    }
    scaling->flake_amount =
        (uint32_t)fmin(ceil(units_per_cell / scaling->room_per_cell), FULL_VOXEL);
    scaling->flakes_per_cell = units_per_cell / scaling->flake_amount;
}

TimeScaling time_scaling_plan(const GridShape *shape, const Settings *settings, bool is_frozen) {
    TimeScaling scaling = {.acceleration = 1, .is_frozen = is_frozen};
    if (settings->snow.present) {
        scaling.acceleration = planned_acceleration(shape, settings);
        time_scaling_follow_settings(&scaling, shape, settings);
    }
    return scaling;
}

uint32_t time_scaling_slots(const TimeScaling *scaling, const Layout *block) {
    if (scaling->capacity <= LARGEST_GROUP) {
        return scaling->capacity;
    }
    const uint64_t own = (uint64_t)block->size[AXIS_X] * block->size[AXIS_Y];
    const uint64_t all = (uint64_t)block->whole[AXIS_X] * block->whole[AXIS_Y];
    return (uint32_t)((scaling->capacity - LARGEST_GROUP) * own / all + LARGEST_GROUP);
}
