#include "results/storm_periods.h"

#include "base/array.h"

#include <stdlib.h>

static WeatherSample period_of(const Entry *entry, double seconds) {
    const double *values = entry->values;
    return (WeatherSample){.seconds = seconds,
                           .speed = values[ENTRY_SPEED],
                           .from = values[ENTRY_FROM],
                           .temperature = NAN,
                           .precipitation = values[ENTRY_FALL],
                           .snowfall = values[ENTRY_FALL]};
}

static void list_run_log(StormPeriods *periods, const World *world) {
    const TimeSeries *storm = &world->monitors.log.storm;
    const Settings *settings = world->settings;
    const Entry unstarted = {0, {settings->wind.speed, settings->wind.from, settings->snow.fall}};
    const Entry *entries = storm->count > 0 ? storm->at : &unstarted;
    const size_t count = storm->count > 0 ? storm->count : 1;
    periods->at = array_new(2 * count, sizeof *periods->at);
    periods->is_steady = count == 1;
    for (size_t index = 0; periods->at && index < count; index++) {
        const double end =
            index + 1 < count ? entries[index + 1].seconds : world->info->storm_seconds;
        periods->at[periods->count++] = period_of(&entries[index], entries[index].seconds);
        periods->at[periods->count++] = period_of(&entries[index], end);
    }
}

static void list_weather(StormPeriods *periods, const Weather *weather, double now) {
    periods->at = array_new(weather->count + 1, sizeof *periods->at);
    if (!periods->at) {
        return;
    }
    do {
        periods->at[periods->count] = weather->samples[periods->count];
    } while (++periods->count < weather->count && weather->samples[periods->count].seconds < now);
    periods->at[periods->count] = weather_at(weather, now);
    periods->at[periods->count++].seconds = now;
}

static void sum_up(StormPeriods *periods) {
    const WeatherSample *last = &periods->at[periods->count - 1];
    double metres = 0;
    Vec3 drift = {0};
    periods->top_speed = last->speed;
    for (const WeatherSample *period = periods->at; period < last; period++) {
        const double seconds = period[1].seconds - period->seconds;
        const double weight = seconds * pow(period->speed, 3);
        metres += seconds * (period->speed + period[1].speed) / 2;
        drift.x += weight * sin_degrees(period->from);
        drift.y += weight * cos_degrees(period->from);
        periods->top_speed = fmax(periods->top_speed, period->speed);
        periods->snowfall_mm += period->snowfall * seconds / 3600;
    }
    const bool has_turned = !periods->is_steady && vec3_length(drift) > 0;
    const double from = has_turned ? atan2(drift.x, drift.y) * 180 / PI : last->from;
    periods->prevailing_from = fmod(from + 360, 360);
    periods->mean_speed = last->seconds > 0 ? metres / last->seconds : last->speed;
}

/* Only the part along a 2D world blows in it. */
static void project(StormPeriods *periods, const Settings *settings) {
    const double ahead = 270 - settings->domain.turn - settings->wind.north;
    for (WeatherSample *period = periods->at;
         settings->domain.size.dimensions == 2 && period < periods->at + periods->count; period++) {
        const double along = cos_degrees(period->from - ahead);
        periods->unsimulated_speed = fmax(periods->unsimulated_speed,
                                          period->speed * fabs(sin_degrees(period->from - ahead)));
        period->speed *= fabs(along);
        period->from = bearing_between(along < 0 ? ahead + 180 : ahead, 0, 0);
    }
}

flurry_status storm_periods_list(StormPeriods *periods, const World *world, flurry_error *error) {
    *periods = (StormPeriods){0};
    if (world->scene->weather) {
        list_weather(periods, world->scene->weather, world->info->storm_seconds);
    } else {
        list_run_log(periods, world);
    }
    TRY(periods->at ? FLURRY_OK : FAIL_MEMORY(error));
    project(periods, world->settings);
    sum_up(periods);
    const bool snows = sim_features(world->sim)[FEATURE_SNOWFALL].on ||
                       world->scene->features[FEATURE_SNOWFALL].on;
    periods->snowfall_mm *= snows || !world->scene->weather;
    return FLURRY_OK;
}

double storm_periods_prevailing_from(const Scene *scene) {
    StormPeriods periods = {0};
    list_weather(&periods, scene->weather, scene->settings.time.duration.value);
    if (periods.at) {
        project(&periods, &scene->settings);
        sum_up(&periods);
    }
    free(periods.at);
    return periods.prevailing_from;
}
