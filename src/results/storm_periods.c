#include "results/storm_periods.h"

#include "base/array.h"

#include <stdlib.h>

static WeatherSample spell_of(const Entry *entry, double seconds) {
    const double *values = entry->values;
    return (WeatherSample){seconds, values[ENTRY_SPEED], values[ENTRY_FROM],
                           NAN,     values[ENTRY_FALL],  values[ENTRY_FALL]};
}

static void list_journal(Spells *spells, const Sim *sim) {
    const Chronicle *storm = &sim->journal.storm;
    const Settings *settings = &sim->settings;
    const Entry unstarted = {0, {settings->wind.speed, settings->wind.from, settings->snow.fall}};
    const Entry *entries = storm->count > 0 ? storm->at : &unstarted;
    const size_t count = storm->count > 0 ? storm->count : 1;
    spells->at = array_new(2 * count, sizeof *spells->at);
    spells->is_steady = count == 1;
    for (size_t index = 0; spells->at && index < count; index++) {
        const double end = index + 1 < count ? entries[index + 1].seconds : sim->info.storm_seconds;
        spells->at[spells->count++] = spell_of(&entries[index], entries[index].seconds);
        spells->at[spells->count++] = spell_of(&entries[index], end);
    }
}

static void list_weather(Spells *spells, const Weather *weather, double now) {
    spells->at = array_new(weather->count + 1, sizeof *spells->at);
    if (!spells->at) {
        return;
    }
    do {
        spells->at[spells->count] = weather->samples[spells->count];
    } while (++spells->count < weather->count && weather->samples[spells->count].seconds < now);
    spells->at[spells->count] = weather_at(weather, now);
    spells->at[spells->count++].seconds = now;
}

static void sum_up(Spells *spells) {
    const WeatherSample *last = &spells->at[spells->count - 1];
    double metres = 0;
    Vec3 drift = {0};
    spells->top_speed = last->speed;
    for (const WeatherSample *spell = spells->at; spell < last; spell++) {
        const double seconds = spell[1].seconds - spell->seconds;
        const double weight = seconds * pow(spell->speed, 3);
        metres += seconds * (spell->speed + spell[1].speed) / 2;
        drift.x += weight * sin_degrees(spell->from);
        drift.y += weight * cos_degrees(spell->from);
        spells->top_speed = fmax(spells->top_speed, spell->speed);
        spells->snowfall_mm += spell->snowfall * seconds / 3600;
    }
    const bool has_turned = !spells->is_steady && vec3_length(drift) > 0;
    const double from = has_turned ? atan2(drift.x, drift.y) * 180 / PI : last->from;
    spells->prevailing_from = fmod(from + 360, 360);
    spells->mean_speed = last->seconds > 0 ? metres / last->seconds : last->speed;
}

/* Only the part along a 2D world blows in it. */
static void project(Spells *spells, const Sim *sim) {
    const double ahead = 270 - sim->info.turn - sim->info.north;
    for (WeatherSample *spell = spells->at; spell < spells->at + spells->count; spell++) {
        const double along = cos_degrees(spell->from - ahead);
        spells->unsimulated_speed =
            fmax(spells->unsimulated_speed, spell->speed * fabs(sin_degrees(spell->from - ahead)));
        spell->speed *= fabs(along);
        spell->from = bearing_between(along < 0 ? ahead + 180 : ahead, 0, 0);
    }
}

flurry_status spells_list(Spells *spells, const Sim *sim, flurry_error *error) {
    *spells = (Spells){0};
    if (sim->scene->weather) {
        list_weather(spells, sim->scene->weather, sim->info.storm_seconds);
    } else {
        list_journal(spells, sim);
    }
    TRY(spells->at ? FLURRY_OK : FAIL_MEMORY(error));
    if (sim->info.dimensions == 2) {
        project(spells, sim);
    }
    sum_up(spells);
    const bool snows =
        sim->features[FEATURE_SNOWFALL].on || sim->scene->features[FEATURE_SNOWFALL].on;
    spells->snowfall_mm *= snows || !sim->scene->weather;
    return FLURRY_OK;
}

double spells_prevailing_from(const Scene *scene) {
    Spells spells = {0};
    list_weather(&spells, scene->weather, scene->settings.time.duration.value);
    if (spells.at) {
        sum_up(&spells);
    }
    free(spells.at);
    return spells.prevailing_from;
}
