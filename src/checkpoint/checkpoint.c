#include "checkpoint/checkpoint.h"

#include "base/file.h"
#include "scene/changes.h"

#include <stdlib.h>
#include <string.h>

bool checkpoint_is_in(const char *folder) {
    return folder_has(folder, CHECKPOINT_NAME) || folder_has(folder, PREVIOUS_CHECKPOINT_NAME);
}

static flurry_status open_named(const char *folder, const char *name, Archive **archive,
                                flurry_error *error) {
    char *path = string_format("%s/%s", folder, name);
    const flurry_status status = path ? archive_open(path, archive, error) : FAIL_MEMORY(error);
    free(path);
    return status;
}

/* A run that is killed between two renames leaves only the previous one, which is no fault. */
static flurry_status open_newest(const char *path, const Notifier *notifier, Archive **archive,
                                 flurry_error *error) {
    if (!checkpoint_is_in(path)) {
        return folder_has(path, ".")
                   ? FAIL(error, FLURRY_BAD_INPUT, "%s: holds no checkpoint", path)
                   : archive_open(path, archive, error);
    }
    if (!folder_has(path, CHECKPOINT_NAME)) {
        return open_named(path, PREVIOUS_CHECKPOINT_NAME, archive, error);
    }
    flurry_error fault;
    const flurry_status status = open_named(path, CHECKPOINT_NAME, archive, &fault);
    if (status != FLURRY_BAD_INPUT || !folder_has(path, PREVIOUS_CHECKPOINT_NAME)) {
        return status ? FAIL(error, status, "%s", fault.message) : FLURRY_OK;
    }
    flurry_error second;
    if (open_named(path, PREVIOUS_CHECKPOINT_NAME, archive, &second)) {
        return FAIL(error, status, "%s; and %s", fault.message, second.message);
    }
    notify(notifier, FLURRY_NOTICE_WARNING, "%s; the previous one is used", fault.message);
    return FLURRY_OK;
}

static void add_scene(Archive *archive, const char *record, const Scene *scene) {
    Text text = {0};
    scene_write_resolved(scene, &text);
    archive_text(archive, record, &text);
    text_free(&text);
}

static flurry_status add_world(Sim *sim, Archive *archive, flurry_error *error) {
    sim_serialise(sim, archive);
    TRY(device_check(sim->device, error));
    return archive_check(archive, error);
}

flurry_status checkpoint_add(Sim *sim, Archive *archive, flurry_error *error) {
    TRY(sim_wait(sim, error));
    /* The last step's reading has not been seen yet. */
    sim->diverged = !wind_is_sound(&sim->wind);
    TRY(sim_check(sim, error));
    const Resumption *resumption = &sim->resumption;
    add_scene(archive, "scene", resumption->amended ? resumption->given : sim->scene);
    if (resumption->amended) {
        add_scene(archive, "scene.as_run", resumption->amended);
    }
    return ON_ALL_RANKS(COLLECTIVE_SERIALISE, NULL, 0, add_world(sim, archive, error), error);
}

flurry_status checkpoint_save(Sim *sim, const char *path, flurry_error *error) {
    Archive *archive = NULL;
    TRY(archive_create(path, &archive, error));
    flurry_status status = checkpoint_add(sim, archive, error);
    status = status ? status : archive_commit(archive, NULL, error);
    archive_close(archive);
    return status;
}

/* What a checkpoint of version 0.1 lacks. */
static void warn_of_age(const Sim *sim) {
    const Resumption *resumption = &sim->resumption;
    const Bounds *land = &sim->site.terrain.bounds;
    const double north = terrain_north(&sim->site.terrain, vec3_lerp(land->low, land->high, 0.5));
    if (sim->peaks.since > 0) {
        notify(&sim->notifier, FLURRY_NOTICE_WARNING,
               "the peaks are only those from %s on, as the run was begun by a Flurry that kept "
               "none; run it anew for those of the whole storm",
               label_seconds(sim->peaks.since).text);
    }
    if (resumption->amended && !resumption->given->settings.north.given &&
        sim->settings.north.given && fabs(north) >= 0.5) {
        notify(&sim->notifier, FLURRY_NOTICE_WARNING,
               "the run was begun with its winds counted from the map's north, which is %.0f "
               "degrees from true north, and goes on so; run it anew to mend that",
               fabs(north));
    }
}

flurry_status checkpoint_take(Sim *sim, Archive *archive, flurry_error *error) {
    sim_serialise(sim, archive);
    TRY(device_finish(sim->device, error));
    TRY(archive_check(archive, error));
    Resumption *resumption = &sim->resumption;
    free(resumption->path);
    resumption->path = string_format("%s", archive_path(archive));
    TRY(resumption->path ? FLURRY_OK : FAIL_MEMORY(error));
    sim->run_log.departs =
        sim->run_log.departs || resumption->has_other_end || sim->site.is_on_kept_grid;
    if (resumption->changes.length > 0) {
        notify(&sim->notifier, FLURRY_NOTICE_WARNING, "%s", resumption->changes.data);
    }
    warn_of_age(sim);
    TRY(event_rules_start(sim, resumption->given ? resumption->kept_rules : sim->scene->rules.count,
                          error));
    return replay_advance(sim, error);
}

static flurry_status resume(const Scene *scene, const char *path, const SimOptions *options,
                            Sim **sim, flurry_error *error) {
    Archive *archive = NULL;
    TRY(open_newest(path, &options->notifier, &archive, error));
    Resumption resumption;
    GridShape shape = {0};
    SimOptions on_its_grid = *options;
    serialise_shape(&shape, archive);
    on_its_grid.kept_grid = shape.cell > 0 ? &shape : NULL;
    flurry_status status = resumption_prepare(&resumption, archive, scene, error);
    status = status ? status
                    : sim_build(resumption.amended ? resumption.amended : scene, &on_its_grid, sim,
                                error);
    if (status) {
        resumption_free(&resumption);
    } else {
        (*sim)->resumption = resumption;
        status = checkpoint_take(*sim, archive, error);
    }
    archive_close(archive);
    return status;
}

flurry_status checkpoint_resume(const Scene *scene, const char *path, const SimOptions *options,
                                Sim **sim, flurry_error *error) {
    *sim = NULL;
    const flurry_status status = ON_ALL_RANKS(COLLECTIVE_RESUME, path, strlen(path) + 1,
                                              resume(scene, path, options, sim, error), error);
    if (status) {
        sim_destroy(*sim);
        *sim = NULL;
    }
    return status;
}

static flurry_status check_is_no_result(const char *path, flurry_error *error) {
    if (folder_has(path, "sweep.json")) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "%s: holds a sweep; give the folder of one of its cases", path);
    }
    return folder_has(path, "summary.json") ? FAIL(error, FLURRY_BAD_INPUT,
                                                   "%s: the run has left no checkpoint. Its "
                                                   "scene.json starts it from the beginning",
                                                   path)
                                            : FLURRY_OK;
}

flurry_status checkpoint_read_scene(const char *path, Text *text, flurry_error *error) {
    Archive *archive = NULL;
    TRY(open_newest(path, &(Notifier){0}, &archive, error));
    if (!archive_text(archive, "scene", text)) {
        archive_refuse(archive, "scene");
    }
    const flurry_status status = archive_check(archive, error);
    archive_close(archive);
    return status;
}

flurry_status checkpoint_load_scene(const flurry_registry *registry, const char *path,
                                    Overrides overrides, Scene **scene, flurry_error *error) {
    *scene = NULL;
    if (!checkpoint_is_in(path)) {
        TRY(check_is_no_result(path, error));
        return scene_load_with(registry, path, overrides, scene, error);
    }
    Text text = {0};
    flurry_status status = checkpoint_read_scene(path, &text, error);
    status = status ? status
                    : scene_parse_with(registry, path, text_string(&text), text.length, overrides,
                                       scene, error);
    text_free(&text);
    return status;
}
