#include "base/array.h"
#include "base/file.h"
#include "io/ply_writer.h"
#include "results/depth_map.h"
#include "results/probes.h"
#include "results/results.h"
#include "results/volumes.h"

#include <stdlib.h>

typedef struct Saving {
    Sim *sim;
    const SnowSurface *surface;
    Text scene;
    Text summary;
} Saving;

static flurry_status write_scene(const Saving *saving, const char *path, flurry_error *error) {
    return file_write(path, &saving->scene, error);
}

static flurry_status write_map(const Saving *saving, const char *path, flurry_error *error) {
    return depth_map_write(saving->sim, saving->surface, path, error);
}

static flurry_status write_mesh(const Saving *saving, const char *path, flurry_error *error) {
    return ply_write(path, &saving->surface->mesh, saving->sim->plan.shape.origin, error);
}

static flurry_status write_summary(const Saving *saving, const char *path, flurry_error *error) {
    return file_write(path, &saving->summary, error);
}

/* The summary is last, so a folder that has one is complete. */
static const struct {
    const char *name;
    bool needs_snow;
    flurry_status (*write)(const Saving *saving, const char *path, flurry_error *error);
} outputs[] = {
    {"scene.json", false, write_scene},
    {"depth.png", true, write_map},
    {"snow.ply", true, write_mesh},
    {"summary.json", false, write_summary},
};

/* A storm that is too short for its mean was warned of at the start. */
static void warn_of_missing_mean(const Sim *sim) {
    const OptionalNumber from = sim->settings.time.average_from;
    if (from.given && sim->means.seconds == 0 && !sim->info.finished) {
        notify(&sim->notifier, FLURRY_NOTICE_WARNING,
               "the run stopped at %s, before time.average_from (%s), so the wind reported is the "
               "last, not a mean",
               label_seconds(sim->info.storm_seconds).text, label_seconds(from.value).text);
    }
}

flurry_status results_save(Sim *sim, const char *folder, flurry_error *error) {
    Saving saving = {.sim = sim};
    warn_of_missing_mean(sim);
    sim_write_scene(sim, &saving.scene);
    /* Measuring first also refuses a state that has blown up, before anything is written. */
    flurry_status status = results_summary(sim, FLURRY_FORMAT_JSON, &saving.summary, error);
    status = status ? status : sim_snow_surface(sim, &saving.surface, error);
    status = status ? status : folder_make(folder, error);
    status = status ? status : probes_write(sim, saving.surface, folder, error);
    if (!status && sim->settings.output.fields) {
        status = volumes_write_last(sim, folder, error);
    }
    for (size_t index = 0; !status && index < COUNT_OF(outputs); index++) {
        if (sim->info.has_snow || !outputs[index].needs_snow) {
            char *path = string_format("%s/%s", folder, outputs[index].name);
            status = path ? outputs[index].write(&saving, path, error) : FAIL_MEMORY(error);
            free(path);
        }
    }
    text_free(&saving.summary);
    text_free(&saving.scene);
    return status;
}
