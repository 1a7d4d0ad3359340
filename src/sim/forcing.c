#include "sim/forcing.h"

#include "base/calendar.h"
#include "models/wind/veering.h"
#include "sim/frozen_wind.h"
#include "sim/private.h"
#include "weather/forecast.h"

#include <stdio.h>

/* The run's blown snow is spread over at least so many crossings of the domain. */
static const double blowing_crossings = 8;

/* Degrees that the wind may turn in a crossing at the height of the storm, and ever in a step. */
static const double turn_per_crossing = 15;
static const double turn_per_step = 3;

static const double steps_per_period = 4;

/* In seconds: steps that add up to a period may fall short of it by rounding. */
static const double punctuality = 1e-3;

/* How far the weather's bearing may leave that of a frozen wind: in degrees at the least, and in
 * sectors where nothing blows. */
static const double least_bearing_slack = 5;
static const double most_bearing_slack = 3.6;

/* Less than this share of the run's greatest flux is not worth a new wind. */
static const double idle_share = 0.01;

/* For a run in a frozen wind with no weather. */
static const double least_steps = 256;

/* Its first steps are short, while the blown snow spreads over the grid. Each is at most this share
 * of the time so far. */
static const double first_growth = 0.04;

/* The snow surface's limit rises by this factor a step, or to this share of what its last reading
 * allows. */
static const double limit_rise = 1.006;
static const double trusted_share = 0.33;

/* The acceleration is changed by at least this factor, as every flake changes with it. */
static const double least_change = 1.05;

/* The snowpack changes slowly, so it takes its weather only after so many storm seconds. */
static const double least_spell = 600;

/* The time from one sample of the weather to the next. */
typedef struct Period {
    double seconds;
    double fall; /* mm/h */
    double flux; /* kg/m/s over exposed snow, at its windier end */
    double turn; /* degrees; 0 in 2D */
} Period;

/* In a section, the part of it that goes along that. */
static double flux_in(const Sim *sim, const Settings *settings) {
    const Snow *snow = &sim->levels->snow;
    return vec3_length(wind_direction(&sim->levels->plan.shape, &settings->wind)) *
           (snow_is_painted(snow) ? weather_planned_flux(settings)
                                  : open_land_exposed_flux(&snow->fetch.open, settings));
}

static Period period_at(const Sim *sim, size_t index) {
    const WeatherSample *samples = sim->forcing.weather->samples;
    Settings first = sim->settings;
    Settings last = sim->settings;
    weather_apply(&samples[index], &first);
    weather_apply(&samples[index + 1], &last);
    last.snow.fall = first.snow.fall;
    const double turn = bearing_turn(first.wind.from, last.wind.from);
    return (Period){samples[index + 1].seconds - samples[index].seconds, first.snow.fall,
                    fmax(flux_in(sim, &first), flux_in(sim, &last)),
                    sim->levels->plan.shape.dimensions == 3 ? fabs(turn) : 0};
}

/* Open land that has had hard snow may have lost it before the drifts have. */
static bool has_snow_to_blow(const Sim *sim) {
    const OptionalNumber supply = sim->settings.snow.supply;
    const Snow *snow = &sim->levels->snow;
    return snow->fetch.open.mass > 0 || snow->fetch.open.layers.log_age > 0 ||
           snow_is_painted(snow) || (supply.given && supply.value > 0);
}

/* With only what is switched on, and has snow to work with. */
static Period in_effect(const Sim *sim, Period period) {
    period.fall *= sim->features[FEATURE_SNOWFALL].on;
    period.flux *= sim->features[FEATURE_EROSION].on && (period.fall > 0 || has_snow_to_blow(sim));
    return period;
}

static Period present_period(const Sim *sim) {
    const Weather *weather = sim->forcing.weather;
    if (!weather) {
        const Settings *settings = &sim->settings;
        return in_effect(sim, (Period){settings->time.duration.value, settings->snow.fall,
                                       .flux = flux_in(sim, settings)});
    }
    const size_t index = weather_find(weather, sim->info.storm_seconds + punctuality);
    return in_effect(sim, period_at(sim, index - (index + 1 == weather->count)));
}

/* 1 at the height of the storm, and 0 when nothing happens. */
static double importance_of(const Forcing *forcing, const Period *period) {
    return fmax(period->flux > 0 ? period->flux / fmax(forcing->greatest_flux, period->flux) : 0,
                period->fall > 0 ? period->fall / fmax(forcing->greatest_fall, period->fall) : 0);
}

void forcing_init(Sim *sim) {
    const Weather *weather = sim->scene->weather;
    Forcing *forcing = &sim->forcing;
    *forcing = (Forcing){.weather = weather};
    if (!weather) {
        return;
    }
    const Forecast forecast = forecast_until(sim->scene, sim->settings.time.duration.value);
    forcing->blown = forecast.blown;
    forcing->greatest_flux = forecast.greatest_flux;
    for (size_t index = 0; index + 1 < weather->count; index++) {
        forcing->greatest_fall = fmax(forcing->greatest_fall, weather->samples[index].snowfall);
    }
    weather_apply(weather->samples, &sim->settings);
    if (level_is_frozen(sim->levels) && sim->levels->plan.shape.dimensions == 3) {
        sim->settings.wind.from = sector_bearing(&sim->scene->settings, sim->settings.wind.from);
    }
}

/* Of the run's greatest flux. */
static double flux_share(const Sim *sim) {
    const double flux = present_period(sim).flux;
    return flux > 0 ? flux / fmax(sim->forcing.greatest_flux, flux) : 0;
}

/* The wind keeps to its sector for longer in hours that move less snow. A calm leaves a little of
 * it, to be scaled up again. */
static void keep_to_sectors(Sim *sim) {
    WindSettings *wind = &sim->settings.wind;
    const double width = sector_width(&sim->settings);
    const double slack = fmin(fmax(least_bearing_slack, width / 2) / sqrt(flux_share(sim)),
                              most_bearing_slack * width);
    const bool has_flow = vec3_length(sim->levels->wind.inflow.wind) >= CALM_SPEED;
    const bool stays =
        fabs(bearing_turn(sim->solved_bearing, wind->from)) < slack || wind->speed < CALM_SPEED;
    wind->from = stays ? sim->solved_bearing : sector_bearing(&sim->scene->settings, wind->from);
    wind->speed = has_flow ? fmax(wind->speed, 1.1 * CALM_SPEED) : wind->speed;
}

/* Returns the kept flow that it has taken up, or NULL. */
static const KeptSector *follow_weather(Sim *sim) {
    const WeatherSample now = weather_at(sim->forcing.weather, sim->info.storm_seconds);
    const bool has_sectors = frozen_wind_holds(sim) && sim->info.dimensions == 3;
    weather_apply(&now, &sim->settings);
    if (has_sectors) {
        keep_to_sectors(sim);
    }
    sim_share_settings(sim);
    const KeptSector *recalled = has_sectors ? sectors_recall(sim) : NULL;
    if (sim_veer_wind(sim)) {
        const Period period = present_period(sim);
        sim->levels->snow.spin_up = importance_of(&sim->forcing, &period) *
                                    spin_up_time(&sim->levels->plan.shape, &sim->settings);
    }
    return recalled;
}

void forcing_set_wind(Sim *sim) {
    const KeptSector *recalled = sim->forcing.weather ? follow_weather(sim) : NULL;
    if (frozen_wind_holds(sim)) {
        frozen_wind_update(sim, recalled, !sim->forcing.weather || flux_share(sim) > idle_share);
    }
}

/* What the weather allows. Each spell gets wind time by its share of the run's snow, fallen or
 * blown. The snow surface's readings come late, so its loads are bounded by a forecast too. */
static double fastest_in(const Sim *sim, const GridShape *shape, const Period *period,
                         double step) {
    const Forcing *forcing = &sim->forcing;
    const double crossing = flow_through_time(shape, &sim->settings);
    double fastest = period->seconds / fmax(steps_per_period, period->turn / turn_per_step) / step;
    const double turning =
        importance_of(forcing, period) * period->turn / turn_per_crossing * crossing;
    fastest = turning > 0 ? fmin(fastest, period->seconds / turning) : fastest;
    if (period->fall > 0) {
        const double all =
            fmax(forcing->weather->snowfall_mm, period->fall * period->seconds / SECONDS_PER_HOUR);
        fastest = fmin(fastest, time_scaling_snowfall_limit(shape, &sim->settings, all));
    }
    if (period->flux > 0) {
        const double alike = fmax(forcing->blown / period->flux, period->seconds);
        fastest = fmin(fastest, alike / (blowing_crossings * crossing));
        fastest = fmin(fastest, time_scaling_flux_limit(shape, &sim->settings, period->flux, step));
    }
    return fastest;
}

/* Every level's surface sets one. The other limits are the finest level's alone. */
static double surface_limit(const Sim *sim, double step) {
    double limit = INFINITY;
    for (const Level *level = sim->levels; level < sim->levels + sim->level_count; level++) {
        limit = fmin(limit, time_scaling_surface_limit(&level->plan.shape, &sim->settings,
                                                       &level->snow.reading, step));
    }
    return limit;
}

static double automatic_acceleration(Sim *sim) {
    Forcing *forcing = &sim->forcing;
    if (sim->levels->snow.spin_up > 0) {
        return 1;
    }
    const double step = sim->info.longest_step;
    const Period period = present_period(sim);
    const double safe = surface_limit(sim, step);
    const double fastest =
        fastest_in(sim, &sim->levels[sim->level_count - 1].plan.shape, &period, step);
    const double risen = fmax(forcing->surface_limit * limit_rise, trusted_share * safe);
    forcing->surface_limit = fmin(safe, risen);
    const double wanted = fmax(fmin(forcing->surface_limit, fastest), 1);
    const double now = sim->levels->plan.scaling.acceleration;
    return wanted * least_change < now || wanted > now * least_change ? wanted : now;
}

/* Of the weather's; 0 if there is none. */
static double seconds_left_of_period(const Sim *sim) {
    const Weather *weather = sim->forcing.weather;
    const size_t next =
        weather ? weather_find(weather, sim->info.storm_seconds + punctuality) + 1 : 0;
    return weather && next < weather->count
               ? weather->samples[next].seconds - sim->info.storm_seconds
               : 0;
}

/* The storm's blown snow lasts `alike` seconds at the present flux. Steps end with their period. */
static double frozen_acceleration(const Sim *sim) {
    const Period period = present_period(sim);
    const Weather *weather = sim->forcing.weather;
    const double alike = weather && period.flux > 0
                             ? fmax(sim->forcing.blown / period.flux, period.seconds)
                             : period.seconds;
    const double duration = sim->settings.time.duration.value;
    const double steps =
        weather ? clamp(least_steps * period.seconds / duration,
                        flux_share(sim) > idle_share ? steps_per_period : 1, steps_per_period)
                : least_steps;
    double seconds = period.seconds / round(steps);
    for (const Level *level = sim->levels; level < sim->levels + sim->level_count; level++) {
        seconds = fmin(seconds, time_scaling_frozen_step(&level->plan.shape, &sim->settings,
                                                         &level->snow.reading, period.flux, alike));
    }
    const double ramp = sim->info.storm_seconds * first_growth;
    seconds = fmax(fmin(seconds, period.flux > 0 ? ramp : INFINITY), sim->info.longest_step);
    const double left = seconds_left_of_period(sim);
    return fmax((left > 0 ? left / ceil(left / seconds * (1 - 1e-9)) : seconds) /
                    sim->info.longest_step,
                1);
}

void forcing_set_acceleration(Sim *sim) {
    const OptionalNumber asked = sim->settings.time.acceleration;
    if (frozen_wind_holds(sim)) {
        sim->info.acceleration = frozen_acceleration(sim);
        FOR_EACH_LEVEL(level, sim) {
            level->plan.scaling.acceleration = sim->info.acceleration;
        }
    } else if (sim->forcing.weather) {
        sim->info.acceleration = asked.given ? asked.value : automatic_acceleration(sim);
    }
}

/* It goes straight to what is safe after the spin-up, and from then on rises only slowly. */
void forcing_review_acceleration(Sim *sim, double seconds) {
    const Snow *first = &sim->levels->snow;
    if (sim->forcing.weather || sim->settings.time.acceleration.given || frozen_wind_holds(sim) ||
        !first->has_new_reading || first->spin_up > 0) {
        return;
    }
    const Level *finest = &sim->levels[sim->level_count - 1];
    const double safe = fmin(
        time_scaling_limit(&finest->plan.shape, &sim->settings, &finest->snow.reading, seconds),
        fmax(surface_limit(sim, seconds), 1));
    const double now = first->scaling->acceleration;
    if (safe * least_change < now || safe > now * least_change) {
        FOR_EACH_LEVEL(level, sim) {
            snow_accelerate(&level->snow, now == 1 ? safe : fmin(safe, now * least_change));
        }
    }
}

/* A step that spans a change of the snowfall gets its mean, so the run gets the file's sum. */
void forcing_set_snowfall(Sim *sim, double seconds) {
    const Weather *weather = sim->forcing.weather;
    if (!weather) {
        return;
    }
    const double from = sim->info.storm_seconds;
    const double until = from + seconds * sim->info.acceleration;
    if (sim->settings.weather.drives.fall &&
        weather_find(weather, from) != weather_find(weather, until)) {
        sim->settings.snow.fall =
            weather_snow_between(weather, from, until) / (until - from) * SECONDS_PER_HOUR;
    }
    sim_share_settings(sim);
    FOR_EACH_LEVEL(level, sim) {
        snow_follow_weather(&level->snow, sim->info.acceleration,
                            sim->features[FEATURE_SNOWFALL].on);
    }
}

double forcing_calm_until(const Sim *sim) {
    const Period period = present_period(sim);
    return sim->info.storm_seconds +
           (period.fall > 0 || period.flux > 0 ? 0 : seconds_left_of_period(sim));
}

static void weather_levels(Sim *sim, const Spell *spell) {
    FOR_EACH_LEVEL(level, sim) {
        snow_weather(&level->snow, spell);
        snowpack_update(&level->snow.snowpack);
    }
}

void forcing_weather_snow(Sim *sim) {
    const double now = sim->info.storm_seconds;
    const int processes = SPELL_PROCESSES(sim->features);
    const bool has_ended = sim->info.finished && sim->weathered < sim->settings.time.duration.value;
    if (!sim->info.has_snow || (now - sim->weathered < least_spell && !has_ended)) {
        return;
    }
    while (processes && sim->weathered < now) {
        const Spell spell =
            spell_after(sim->forcing.weather, &sim->settings, processes, sim->weathered, now);
        if (spell.until - sim->weathered > punctuality) {
            weather_levels(sim, &spell);
        }
        sim->weathered = spell.until;
    }
    sim->weathered = now;
}

void forcing_describe(Sim *sim) {
    const Weather *weather = sim->forcing.weather;
    flurry_sim_info *info = &sim->info;
    if (weather) {
        const WeatherSample now = weather_at(weather, info->storm_seconds);
        snprintf(info->date, sizeof info->date, "%.16s",
                 calendar_label(weather->start + now.seconds).text);
        info->temperature = now.temperature;
        info->snowfall = sim->settings.weather.drives.fall ? now.snowfall : sim->settings.snow.fall;
        info->rainfall = now.precipitation - now.snowfall;
        info->wind_speed = sim->settings.wind.speed;
        info->wind_from = sim->settings.wind.from;
    }
}
