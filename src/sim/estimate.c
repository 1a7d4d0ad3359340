#include "sim/estimate.h"

#include "base/calendar.h"
#include "base/system/system.h"
#include "models/wind/inflow.h"
#include "sim/margin_wind.h"
#include "sim/sector_plan.h"
#include "site/budget.h"
#include "weather/climate.h"
#include "weather/weather.h"
#include "weather/wind_profile.h"

/* Cells that the wind at the top of the domain crosses in a step, summed over the axes. The solver
 * allows more, but the wind is faster round obstacles, and in 3D turns there whatever its bearing.
 */
static const double courant_number = 1.1;

/* Processor seconds for a cell in a step, and for the step's launches. */
static const double laminar_cell_seconds = 25e-9;
static const double turbulent_cell_seconds = 50e-9;
static const double snow_cell_seconds = 40e-9;
static const double frozen_cell_seconds = 22e-9;
static const double launch_seconds = 1e-3;

/* A search for the steady wind costs about as much as so many steps. */
static const double steady_steps = 150;

/* A frozen wind needs one, of half the cost, for so many steps or so many degrees of turning. */
static const double steps_a_search = 400;
static const double degrees_a_search = 12;

/* Where the sectors' flows are kept, all the turning of a run costs so many for each. */
static const double searches_a_kept_sector = 2;

/* Cores beyond the first give this share of their worth, as they wait for memory. */
static const double core_worth = 0.7;

/* Drifts hold an automatic acceleration down. They are reckoned this many cells deep, under this
 * many times the flux of open land. */
static const double drift_cells = 2;
static const double flux_excess = 2;

static double step_length(const Settings *settings, const GridShape *shape) {
    const Vec3 direction = wind_direction(shape, &settings->wind);
    const double over_axes = shape->dimensions == 3 ? sqrt(2) : fabs(direction.x);
    const double speed =
        over_axes * profile_speed(&settings->wind, shape->size[AXIS_Z] * shape->cell);
    return fmin(courant_number * shape->cell / fmax(speed, 1),
                settings->time.step.given ? settings->time.step.value : INFINITY);
}

/* The flux is Tabler's, in kg/m/s. Only `rans` is spun up in no time. */
static double wind_seconds(const Settings *settings, const Plan *plan, double step) {
    const double duration = settings->time.duration.value;
    if (!settings->snow.present || settings->time.acceleration.given) {
        return duration / plan->scaling.acceleration;
    }
    const double flux = climate_field_flux(profile_speed(&settings->wind, 10));
    const SurfaceRates drifts = {.flux = flux_excess * flux, .depth = drift_cells};
    const double spin_up = settings->wind.turbulence == TURBULENCE_RANS
                               ? 0
                               : fmin(spin_up_time(&plan->shape, settings), duration);
    return spin_up +
           (duration - spin_up) / time_scaling_limit(&plan->shape, settings, &drifts, step);
}

static double on_all_cores(double seconds) {
    return seconds / (1 + core_worth * (system_cores() - 1));
}

/* For so many seconds of a run whose blown snow would take `alike` seconds in this wind. */
static double frozen_steps(const Settings *settings, const GridShape *shape, double seconds,
                           double alike) {
    return fmax(seconds / time_scaling_frozen_step(shape, settings, &(SurfaceRates){0},
                                                   weather_planned_flux(settings), alike),
                1);
}

static double step_seconds(const Settings *settings, const DomainSettings *grid, bool has_snow) {
    const double per_cell =
        (settings->wind.turbulence == TURBULENCE_NONE ? laminar_cell_seconds
                                                      : turbulent_cell_seconds) +
        has_snow * snow_cell_seconds;
    return launch_seconds + on_all_cores(cells_of_domain(grid) * per_cell);
}

/* Long steps, and a search for the wind at the start and whenever it has gone out of date. */
static Estimate estimate_frozen(const Site *site, const GridShape *finest) {
    const Settings *settings = &site->scene.settings;
    const Weather *weather = site->scene.weather;
    const double duration = settings->time.duration.value;
    double steps = weather ? 0 : frozen_steps(settings, finest, duration, duration);
    double turns = 0;
    double blown = 0;
    for (int pass = 0; weather && pass < 2; pass++) {
        for (size_t index = 0; index + 1 < weather->count; index++) {
            const WeatherSample *sample = &weather->samples[index];
            const double seconds = sample[1].seconds - sample->seconds;
            Settings now = *settings;
            weather_apply(sample, &now);
            const double flux = weather_planned_flux(&now);
            blown += pass ? 0 : flux * seconds;
            if (pass && (flux > 0 || now.snow.fall > 0)) {
                steps += frozen_steps(&now, finest, seconds, flux > 0 ? blown / flux : seconds);
                turns +=
                    fmin(fabs(bearing_turn(sample->from, sample[1].from)) / degrees_a_search, 1);
            }
        }
    }
    const size_t kept = sectors_capacity(site);
    turns = kept > 0 ? fmin(turns, searches_a_kept_sector * (double)kept) : turns;
    const double searches = 1 + turns + steps / steps_a_search;
    Estimate estimate = {.steps = ceil(steps)};
    for (size_t index = 0; index <= site->nesting.finer_count; index++) {
        const DomainSettings *grid = site_level(site, index);
        estimate.seconds += steps * (launch_seconds / 4 +
                                     on_all_cores(cells_of_domain(grid) * frozen_cell_seconds)) +
                            searches * steady_steps * step_seconds(settings, grid, false) / 2;
    }
    return estimate;
}

/* All levels take the finest one's steps, at its acceleration. */
static Estimate estimate_live(const Site *site, const Plan *finest, double step) {
    const Settings *settings = &site->scene.settings;
    Estimate estimate = {.wind_seconds = wind_seconds(settings, finest, step)};
    double all_levels = 0;
    for (size_t index = 0; index <= site->nesting.finer_count; index++) {
        all_levels += step_seconds(settings, site_level(site, index), settings->snow.present);
    }
    estimate.steps = ceil(estimate.wind_seconds / step);
    estimate.seconds = all_levels * (estimate.steps +
                                     steady_steps * (settings->wind.turbulence == TURBULENCE_RANS));
    return estimate;
}

Estimate estimate_run(const Site *site, const Plan *plans) {
    const Settings *settings = &site->scene.settings;
    const Nesting *nesting = &site->nesting;
    if (!settings->time.duration.given) {
        return (Estimate){0};
    }
    const Plan *finest = &plans[nesting->finer_count];
    const double step = step_length(settings, &finest->shape);
    Estimate estimate = finest->scaling.is_frozen ? estimate_frozen(site, &finest->shape)
                                                  : estimate_live(site, finest, step);
    for (size_t index = 0; index < nesting->margin_count; index++) {
        estimate.seconds += steady_steps * step_seconds(settings, &nesting->margins[index], false) *
                            (site->scene.weather ? MARGIN_SECTORS : 1);
    }
    return estimate;
}
