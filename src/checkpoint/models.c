/* A world in a checkpoint. Each part is read into what the parts before it have restored. */
#include "base/calendar.h"
#include "base/checksum.h"
#include "checkpoint/checkpoint.h"
#include "grid/serialise.h"
#include "models/snow/serialise.h"
#include "models/wind/serialise.h"
#include "sim/coupling/moving.h"

#include <float.h>

static const Column clock_columns[] = {
    {COLUMN("steps", Sim, info.steps), WITHIN(0, 1e15)},
    {COLUMN("wind_seconds", Sim, info.wind_seconds), WITHIN(0, DBL_MAX)},
    {COLUMN("storm_seconds", Sim, info.storm_seconds), WITHIN(0, DBL_MAX)},
    {COLUMN("step_length", Sim, info.step_length), WITHIN(0, DBL_MAX)},
    {COLUMN("longest_step", Sim, info.longest_step)},
    {COLUMN("step_limit", Sim, step_limit)},
    {COLUMN("step_seconds", Sim, step_seconds)},
    {COLUMN("pressure_cycles", Sim, info.pressure_cycles)},
    {COLUMN("divergence", Sim, info.divergence)},
    {COLUMN("bed_limit", Sim, forcing.surface_limit), WITHIN(0, INFINITY)},
    {0},
};

static const Column means_columns[] = {
    {COLUMN("storm_seconds", Means, storm_seconds)},
    {COLUMN("seconds", Means, seconds)},
    {COLUMN("steps", Means, steps)},
    {0},
};

static const Column planar_columns[] = {
    {COLUMN("ticks", Planar, plane.ticks)},
    {COLUMN("owed", Planar, owed), WITHIN(0, 1)},
    {COLUMN("air_moves", Planar, plane.air_moves)},
    {0},
};

/* The density is that of the whole storm as it was first given, and the snow is counted in it. */
static const Column weather_columns[] = {
    {COLUMN("speed", Settings, wind.speed), WITHIN(0, 1e3)},
    {COLUMN("from", Settings, wind.from)},
    {COLUMN("fall", Settings, snow.fall), WITHIN(0, 1e6)},
    {COLUMN("threshold", Settings, snow.threshold), WITHIN(0, 1e3)},
    {COLUMN("density", Settings, snow.density), WITHIN(1, 1e3)},
    {0},
};

typedef struct KeptWeather {
    double start;
    uint32_t checksum; /* of its samples */
} KeptWeather;

static const Column start_columns[] = {
    {COLUMN("start", KeptWeather, start), WITHIN(-1e12, 1e12)},
    {COLUMN("checksum", KeptWeather, checksum)},
    {0},
};

/* A live parameter, or a feature. */
typedef struct Choice {
    const char *name;
    double value;
} Choice;

static const Column choice_columns[] = {
    {COLUMN("name", Choice, name)},
    {COLUMN("value", Choice, value), WITHIN(-INFINITY, INFINITY)},
    {0},
};

void archive_note(Archive *archive, flurry_status status, const flurry_error *cause) {
    if (status) {
        archive_fail(archive, status, "%s: %s", archive_path(archive), cause->message);
    }
}

/* One that this release does not have is passed over. */
static void serialise_parameters(Sim *sim, Archive *archive) {
    LiveParameter live[MOST_LIVE_PARAMETERS];
    Choice own[MOST_LIVE_PARAMETERS];
    size_t count = live_list(&sim->settings, live);
    for (size_t index = 0; index < count; index++) {
        own[index] = (Choice){live[index].path, live_get(&sim->settings, &live[index])};
    }
    const Choice *kept =
        archive_list(archive, "parameters", choice_columns, own, &count, sizeof *own);
    for (size_t index = 0; kept != own && index < count; index++) {
        if (live_find(&sim->settings, kept[index].name, live, NULL) == FLURRY_OK &&
            live_set(&sim->settings, live, kept[index].value, NULL) != FLURRY_OK) {
            archive_refuse(archive, kept[index].name);
        }
    }
}

static void serialise_features(Sim *sim, Archive *archive) {
    Choice own[MOST_FEATURES];
    size_t count = sim->scene->feature_count;
    for (size_t id = 0; id < count; id++) {
        own[id] = (Choice){sim->features[id].name, sim->features[id].on};
    }
    const Choice *kept =
        archive_list(archive, "features", choice_columns, own, &count, sizeof *own);
    for (size_t index = 0; kept != own && index < count; index++) {
        for (size_t id = 0; id < sim->scene->feature_count; id++) {
            if (string_equal(kept[index].name, own[id].name)) {
                sim->features[id].on = kept[index].value != 0;
            }
        }
    }
}

/* The file may have grown, or been mended, but the run's clock must mean the same dates. */
static void serialise_weather(Sim *sim, Archive *archive) {
    const Weather *weather = sim->scene->weather;
    if (!weather) {
        return;
    }
    const uint32_t checksum =
        checksum_extend(0, weather->samples, weather->count * sizeof *weather->samples);
    KeptWeather kept = {weather->start, checksum};
    ARCHIVE_STRUCT(archive, "weather", start_columns, &kept);
    sim->resumption.has_other_end = sim->resumption.has_other_end || kept.checksum != checksum;
    if (kept.start != weather->start) {
        archive_fail(archive, FLURRY_BAD_INPUT,
                     "%s: cannot be resumed in other weather: that began at %s, and this at %s",
                     archive_path(archive), calendar_label(kept.start).text,
                     calendar_label(weather->start).text);
    }
    ARCHIVE_STRUCT(archive, "weather", weather_columns, &sim->settings);
}

static void serialise_means(Means *means, Archive *archive) {
    static const char *const names[] = {"means.u", "means.v", "means.w"};
    ARCHIVE_STRUCT(archive, "means", means_columns, means);
    if (means->seconds > 0 && !means->program) {
        archive_refuse(archive, "means.seconds");
    }
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        serialise_field(archive, names[axis], VALUE_F32, &means->grid->layout,
                        means->velocity[axis], axis);
    }
}

static void serialise_models(Sim *sim, Archive *archive) {
    wind_serialise(&sim->wind, archive);
    tracers_serialise(&sim->tracers, archive);
    serialise_means(&sim->means, archive);
    if (sim->info.has_snow) {
        snow_serialise(&sim->snow, archive);
        peaks_serialise(&sim->peaks, archive, sim->info.storm_seconds);
    }
    moving_serialise(sim, archive);
    if (sim->planar.model) {
        ARCHIVE_STRUCT(archive, "plane", planar_columns, &sim->planar);
        sim->planar.model->serialise(sim->planar.self, archive);
    }
}

void sim_serialise(Sim *sim, Archive *archive) {
    sim_serialise_grid(sim, archive);
    ARCHIVE_STRUCT(archive, "clock", clock_columns, sim);
    serialise_parameters(sim, archive);
    serialise_features(sim, archive);
    serialise_weather(sim, archive);
    sim_serialise_site(sim, archive);
    if (archive_check(archive, NULL) == FLURRY_OK) {
        serialise_models(sim, archive);
    }
    sim_serialise_story(sim, archive);
    if (archive_is_reading(archive)) {
        const OptionalNumber duration = sim->scene->settings.time.duration;
        sim->info.finished = duration.given && sim->info.storm_seconds >= duration.value;
        sim_list_controls(sim);
    }
}
