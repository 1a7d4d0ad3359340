#include "monitors/monitors.h"
#include "monitors/probe_history.h"
#include "sim/collective.h"

#include <jansson.h>

double monitors_bytes(const Scene *scene, const Layout *layout) {
    return fields_bytes(&mean_fields, &scene->settings, layout, NULL) + probe_history_bytes(scene) +
           (scene->settings.snow.present ? peaks_bytes(layout) : 0);
}

void monitors_init(Monitors *monitors, Sim *sim) {
    Level *level = sim_level(sim);
    monitors->sim = sim;
    monitors->log.first_warnings = monitors->log.warning_count;
    means_init(&monitors->means, &level->grid, sim_settings(sim));
    level->fields[FIELDS_OF_MEANS] = &monitors->means.fields;
    if (level->has_snow) {
        peaks_init(&monitors->peaks, &level->snow.snowpack);
    }
}

void monitors_free(Monitors *monitors) {
    json_decref(monitors->earlier_peaks);
    zones_free(&monitors->watched);
    run_log_free(&monitors->log);
}

void monitors_follow_step(Monitors *monitors, double start) {
    const Sim *sim = monitors->sim;
    const flurry_sim_info *info = sim_info(sim);
    run_log_note_storm(&monitors->log, sim_settings(sim), sim_features(sim)[FEATURE_SNOWFALL].on,
                       start);
    means_add(&monitors->means, info->step_length, info->storm_seconds);
    peaks_track(&monitors->peaks, info->storm_seconds);
}

static flurry_status sample(Monitors *monitors, bool mean, const Vec3 *points, size_t count,
                            AirSample *samples, flurry_error *error) {
    const Grid *grid = &sim_level(monitors->sim)->grid;
    sampler_read(&monitors->sampler, grid, mean ? means_velocity(&monitors->means) : grid->velocity,
                 points, count, samples);
    return device_check(grid->device, error);
}

flurry_status monitors_sample_air(Monitors *monitors, bool mean, const Vec3 *points, size_t count,
                                  AirSample *samples, flurry_error *error) {
    return ON_ALL_RANKS(mean ? COLLECTIVE_SAMPLE_MEAN : COLLECTIVE_SAMPLE, points,
                        count * sizeof *points,
                        sample(monitors, mean, points, count, samples, error), error);
}

void monitors_serialise(Monitors *monitors, Archive *archive) {
    means_serialise(&monitors->means, archive);
    if (monitors->peaks.snowpack && archive_check(archive, NULL) == FLURRY_OK) {
        peaks_serialise(&monitors->peaks, archive, sim_info(monitors->sim)->storm_seconds);
        zone_peaks_serialise(monitors, archive);
    }
    run_log_serialise(&monitors->log, archive);
}
