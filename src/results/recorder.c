#include "results/recorder.h"

#include "base/file.h"
#include "results/histories.h"
#include "results/snow_files.h"
#include "results/volumes.h"
#include "results/zone_report.h"

#include <stdlib.h>

/* Without output.every, a storm is sampled this many times after its start. One with no set end is
 * sampled whenever it has grown longer by this factor, which also comes to some tens. */
static const double usual_samples = 60;
static const double usual_growth = 1.2;

/* Steps that add up to a time may fall short of it by rounding. In intervals between samples. */
static const double punctuality = 1e-9;

struct flurry_recorder {
    Sim *sim;
    char *folder;
    uint64_t step;     /* the last that it has seen */
    double sampled_at; /* the storm time of the last sample */
    bool finished;
    Histories histories;
    VolumeSeries volumes;
    SnowSeries snow;
    Zones zones;
    Draft zones_file; /* if there are any */
};

static bool sample_is_due(const Recorder *recorder) {
    const Settings *settings = &recorder->sim->settings;
    const OptionalNumber every = settings->output.every;
    const double now = recorder->sim->info.storm_seconds;
    const double interval =
        every.given ? every.value : settings->time.duration.value / usual_samples;
    return interval > 0 ? floor(now / interval + punctuality) >
                              floor(recorder->sampled_at / interval + punctuality)
                        : now > usual_growth * recorder->sampled_at;
}

static flurry_status begin_zones_file(Recorder *recorder, Text *csv, flurry_error *error) {
    zones_warn_of_empty(&recorder->zones, &recorder->sim->notifier);
    zones_append_header(csv);
    char *path = string_format("%s/zones.csv", recorder->folder);
    const flurry_status status =
        path ? draft_begin(&recorder->zones_file, path, error) : FAIL_MEMORY(error);
    free(path);
    return status;
}

static void note_zones(Sim *sim, const Zones *zones) {
    Entry entry = {.seconds = sim->info.storm_seconds};
    for (int slot = 0; slot < ENTRY_VALUES; slot++) {
        entry.values[slot] = NAN;
    }
    for (const Zone *zone = zones->at; zone < zones->at + zones->count; zone++) {
        const int slot = journal_zone_slot(&sim->journal, zone->entity->name);
        if (slot >= 0) {
            entry.values[slot] = zone->mean_depth;
        }
    }
    chronicle_add(&sim->journal.zones, entry);
}

static flurry_status sample_zones(Recorder *recorder, flurry_error *error) {
    TRY(zones_measure(&recorder->zones, recorder->sim, error));
    if (recorder->zones.count == 0) {
        return FLURRY_OK;
    }
    note_zones(recorder->sim, &recorder->zones);
    Text csv = {0};
    flurry_status status =
        recorder->zones_file.path ? FLURRY_OK : begin_zones_file(recorder, &csv, error);
    zones_append_rows(&csv, &recorder->zones, recorder->sim->info.storm_seconds);
    status = status ? status : draft_append_text(&recorder->zones_file, &csv, error);
    text_free(&csv);
    return status;
}

static flurry_status take_sample(Recorder *recorder, flurry_error *error) {
    Sim *sim = recorder->sim;
    recorder->sampled_at = sim->info.storm_seconds;
    if (sim->settings.output.fields && sim->settings.output.every.given) {
        TRY(volumes_extend(&recorder->volumes, sim, recorder->folder, error));
    }
    if (sim->info.has_snow && sim->settings.output.every.given) {
        TRY(snow_series_extend(&recorder->snow, sim, recorder->folder, error));
    }
    return sample_zones(recorder, error);
}

static flurry_status begin(Recorder *recorder, const char *folder, flurry_error *error) {
    Sim *sim = recorder->sim;
    recorder->folder = string_format("%s", folder);
    if (!recorder->folder) {
        return FAIL_MEMORY(error);
    }
    zones_warn_of_no_snow(sim->scene, &sim->notifier);
    TRY(folder_make(folder, error));
    TRY(histories_begin(&recorder->histories, sim, folder, error));
    return take_sample(recorder, error);
}

flurry_status recorder_create(Sim *sim, const char *folder, Recorder **recorder,
                              flurry_error *error) {
    *recorder = calloc(1, sizeof **recorder);
    if (!*recorder) {
        return FAIL_MEMORY(error);
    }
    **recorder = (Recorder){.sim = sim, .step = sim->info.steps};
    const flurry_status status = begin(*recorder, folder, error);
    if (status) {
        recorder_destroy(*recorder);
        *recorder = NULL;
    }
    return status;
}

static flurry_status check_unfinished(const Recorder *recorder, flurry_error *error) {
    return recorder->finished
               ? FAIL(error, FLURRY_BAD_INPUT, "the recorder has finished; create another")
               : FLURRY_OK;
}

flurry_status recorder_follow(Recorder *recorder, flurry_error *error) {
    TRY(check_unfinished(recorder, error));
    if (recorder->step == recorder->sim->info.steps) {
        return FLURRY_OK;
    }
    recorder->step = recorder->sim->info.steps;
    TRY(histories_follow(&recorder->histories, error));
    return sample_is_due(recorder) ? take_sample(recorder, error) : FLURRY_OK;
}

flurry_status recorder_finish(Recorder *recorder, flurry_error *error) {
    TRY(check_unfinished(recorder, error));
    recorder->finished = true;
    const Sim *sim = recorder->sim;
    const flurry_status last =
        sim->info.storm_seconds > recorder->sampled_at ? take_sample(recorder, error) : FLURRY_OK;
    if (last != FLURRY_OK && last != FLURRY_DIVERGED) {
        return last;
    }
    TRY(histories_finish(&recorder->histories, error));
    return recorder->zones_file.path ? draft_commit(&recorder->zones_file, error) : FLURRY_OK;
}

void recorder_destroy(Recorder *recorder) {
    if (!recorder) {
        return;
    }
    draft_release(&recorder->zones_file);
    zones_free(&recorder->zones);
    text_free(&recorder->snow.index);
    volumes_release(&recorder->volumes);
    histories_release(&recorder->histories);
    free(recorder->folder);
    free(recorder);
}
