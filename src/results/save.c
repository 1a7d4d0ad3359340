#include "base/array.h"
#include "base/file.h"
#include "base/png_file.h"
#include "base/tree.h"
#include "results/page.h"
#include "results/probes.h"
#include "results/results.h"
#include "results/snow_files.h"
#include "results/volumes.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Saving {
    const char *folder;
    Findings findings;
    Text scene;
    Text summary;
    Text page;
} Saving;

static flurry_status write_scene(const Saving *saving, const char *path, flurry_error *error) {
    return file_write(path, &saving->scene, error);
}

static flurry_status write_map(const Saving *saving, const char *path, flurry_error *error) {
    return map_write_png(&saving->findings.map.map, path, error);
}

static flurry_status write_depth(const Saving *saving, const char *path, flurry_error *error) {
    return run_map_write_depth(&saving->findings.map, path, error);
}

static flurry_status write_load(const Saving *saving, const char *path, flurry_error *error) {
    const Findings *findings = &saving->findings;
    return run_map_write_load(&findings->map, findings->sim->settings.snow.density, path, error);
}

static flurry_status write_surface(const Saving *saving, const char *path, flurry_error *error) {
    return run_map_write_surface(&saving->findings.map, path, error);
}

static flurry_status write_outlines(const Saving *saving, const char *path, flurry_error *error) {
    Text text = {0};
    json_text_append(&text, saving->findings.map.outlines);
    const flurry_status status = file_write(path, &text, error);
    text_free(&text);
    return status;
}

static flurry_status write_mesh(const Saving *saving, const char *stem, flurry_error *error) {
    const char *extension = snow_mesh_extension(&saving->findings.sim->settings);
    if (!extension) {
        return FLURRY_OK;
    }
    char *path = string_format("%s.%s", stem, extension);
    const flurry_status status =
        path ? snow_write_mesh(saving->findings.sim, path, error) : FAIL_MEMORY(error);
    free(path);
    return status;
}

static flurry_status write_page(const Saving *saving, const char *path, flurry_error *error) {
    return file_write(path, &saving->page, error);
}

static flurry_status write_summary(const Saving *saving, const char *path, flurry_error *error) {
    return file_write(path, &saving->summary, error);
}

static const struct {
    const char *name;
    bool needs_snow;
    flurry_status (*write)(const Saving *saving, const char *path, flurry_error *error);
} outputs[] = {
    {"scene.json", false, write_scene},
    {"depth.png", true, write_map},
    {"depth.tif", true, write_depth},
    {"load.tif", true, write_load},
    {"surface.tif", true, write_surface},
    {"outlines.geojson", true, write_outlines},
    {"snow", true, write_mesh},
    {"report.html", false, write_page},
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

/* Measuring comes first, as it refuses a state that has blown up before anything is written. */
static flurry_status prepare(Saving *saving, const flurry_save_options *options,
                             flurry_error *error) {
    Findings *findings = &saving->findings;
    Sim *sim = findings->sim;
    TRY(findings_measure(findings, error));
    TRY(sim_snow_surface(sim, &findings->surface, error));
    if (sim->info.has_snow) {
        TRY(run_map_measure(&findings->map, sim, findings->surface, error));
        TRY(run_map_annotate(&findings->map, sim, &findings->spells, error));
    }
    sim_write_first_scene(sim, &saving->scene);
    summary_append(&saving->summary, findings, FLURRY_FORMAT_JSON);
    Text picture = {0};
    flurry_status status =
        options->picture ? png_file_read(options->picture, &picture, error) : FLURRY_OK;
    status =
        status ? status : page_make(&saving->page, findings, &picture, options->caption, error);
    text_free(&picture);
    return status;
}

static void remove_values(const Entity *entities, size_t count, const char *folder) {
    for (const Entity *entity = entities; entity < entities + count; entity++) {
        char *name = entity->probe.present ? path_safe_name(entity->name) : NULL;
        char *path = name ? string_format("%s/probes/%s.csv", folder, name) : NULL;
        if (path) {
            remove(path);
        }
        free(path);
        free(name);
    }
}

/* An earlier save of this run may have the values of probes that have been removed since. */
static void forget_probes(const Sim *sim, const char *folder) {
    const Scene *scene = sim->scene;
    const Roster *roster = &sim->roster;
    if (roster->change_count > 0) {
        remove_values(scene->entities + scene->entity_count, scene->disabled_count, folder);
    }
    for (size_t index = 0; index < roster->count; index++) {
        remove_values(roster->spawned[index].entities, roster->spawned[index].count, folder);
    }
}

static flurry_status write_all(const void *context, const char *drafts, flurry_error *error) {
    const Saving *saving = context;
    Sim *sim = saving->findings.sim;
    TRY(probes_write(sim, saving->findings.surface, drafts, error));
    TRY(sim->settings.output.fields ? volumes_write_last(sim, drafts, error) : FLURRY_OK);
    for (size_t index = 0; index < COUNT_OF(outputs); index++) {
        if (sim->info.has_snow || !outputs[index].needs_snow) {
            char *path = string_format("%s/%s", drafts, outputs[index].name);
            const flurry_status status =
                path ? outputs[index].write(saving, path, error) : FAIL_MEMORY(error);
            free(path);
            TRY(status);
        }
    }
    forget_probes(sim, saving->folder);
    return FLURRY_OK;
}

flurry_status results_save(Sim *sim, const char *folder, const flurry_save_options *options,
                           flurry_error *error) {
    Saving saving = {.folder = folder, .findings.sim = sim};
    warn_of_missing_mean(sim);
    flurry_status status = prepare(&saving, options, error);
    status = status ? status : folder_write(folder, write_all, &saving, "summary.json", error);
    text_free(&saving.page);
    text_free(&saving.summary);
    text_free(&saving.scene);
    findings_free(&saving.findings);
    return status;
}
