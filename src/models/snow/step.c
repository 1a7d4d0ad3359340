/* The order of the snow's processes in a step. */
#include "base/calendar.h"
#include "models/snow/nesting/exchange.h"
#include "models/snow/snow.h"
#include "weather/climate.h"

/* The share of the snow surface's movement that is remembered from one reading to the next, which
 * may be older than the last heap. */
static const double movement_kept = 0.125;

/* In a frozen wind the flakes are only there to be seen. */
enum { STEPS_BETWEEN_FLIGHTS = 16 };

/* A live wind at the surface crosses only a cell or so in these, and a gust scales what was read.
 */
enum { STEPS_BETWEEN_READINGS = 4 };

void snow_read_wind(Snow *snow, const Airflow *air) {
    surface_winds_read(&snow->winds, air, snow->settings->wind.roughness);
    if (snow->scaling->is_frozen) {
        mean_snowfall_find_shelter(&snow->mean_snowfall);
    }
    snow->reading.shift = 0;
}

/* Flakes bring the snow of their own time, and the mean that of the rest of the step. */
static void let_fall(Snow *snow, double seconds, double rate, bool snowing) {
    const TimeScaling *scaling = snow->scaling;
    const bool flies = !scaling->is_frozen || snow->sampler.steps % STEPS_BETWEEN_FLIGHTS == 0;
    if (flies && snowing) {
        injection_step(&snow->injection, seconds);
    }
    if (flies) {
        flakes_move(&snow->flakes, seconds);
    }
    mean_snowfall_let_fall(&snow->mean_snowfall,
                           rate * seconds *
                               (scaling->acceleration - flies * flake_acceleration(scaling)),
                           snow->flakes.counters, (uint32_t)snow->sampler.steps);
    exchange_draw_snowfall(snow);
}

static TransportStep erode_fetch(Snow *snow, const Airflow *air, double storm_seconds,
                                 Processes on) {
    const Settings *settings = snow->settings;
    const double rate =
        on.sublimation ? climate_sublimation_rate(settings->air.temperature, settings->air.humidity,
                                                  settings->air.altitude)
                       : 0;
    return (TransportStep){*air, storm_seconds,
                           fetch_erode(&snow->fetch, settings, air->gust, rate, storm_seconds),
                           rate, on.suspension};
}

static void blow(Snow *snow, const TransportStep *step) {
    const TransportParameters parameters = saltation_parameters(&snow->saltation, step);
    exchange_draw_saltation(snow, &parameters);
    saltation_send(&snow->saltation, &parameters);
    if (step->suspends) {
        suspension_step(&snow->suspension, &parameters);
        exchange_draw_suspension(snow, &parameters);
    }
    saltation_arrive(&snow->saltation, step);
}

static void track_movement(Snow *snow, double seconds) {
    snow->spin_up -= seconds;
    snow->has_new_reading = rate_sampler_read(&snow->sampler, &snow->saltation,
                                              snow->scaling->is_frozen, &snow->reading);
    if (snow->has_new_reading) {
        snow->snowpack.movement =
            fmax(snow->reading.movement, movement_kept * snow->snowpack.movement);
    }
}

void snow_step(Snow *snow, double seconds, const Airflow *air, Processes on) {
    const SnowSettings *settings = &snow->settings->snow;
    const double storm_seconds = seconds * snow->scaling->acceleration;
    const double rate = on.snowfall * settings->fall / SECONDS_PER_HOUR;
    exchange_begin_step(snow, rate * storm_seconds);
    let_fall(snow, seconds, rate, on.snowfall);
    snow_layer_snowfall(snow, rate * storm_seconds);
    if (!on.erosion || !on.suspension) {
        suspension_stop(&snow->suspension);
    }
    if (!snow->scaling->is_frozen &&
        (snow->sampler.steps % STEPS_BETWEEN_READINGS == 0 || snow->winds.speed == 0)) {
        snow_read_wind(snow, air);
    }
    if (on.erosion) {
        const TransportStep step = erode_fetch(snow, air, storm_seconds, on);
        blow(snow, &step);
    } else {
        saltation_stop(&snow->saltation);
    }
    snowpack_update(&snow->snowpack);
    if (on.avalanches) {
        snowpack_slide(&snow->snowpack, settings->repose, open_land_depth(&snow->fetch.open));
    }
    track_movement(snow, seconds);
}
