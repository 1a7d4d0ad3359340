#include "viewer/open_scene.h"

#include "base/file.h"
#include "flurry/checkpoint.h"
#include "flurry/controls.h"
#include "flurry/features.h"
#include "flurry/replay.h"
#include "render/interop.h"

#include <stdlib.h>

flurry_status open_scene_read(OpenScene *open_scene, const char *path, const ViewerOptions *options,
                              flurry_error *error) {
    *open_scene = (OpenScene){.path = string_format("%s", path)};
    if (!open_scene->path) {
        return FAIL_MEMORY(error);
    }
    /* Every scene that the window opens is in the first one's folder. */
    const bool is_first = string_equal(path_name(path), path_name(options->scene_path));
    return flurry_scene_load(path, options->overrides, is_first ? options->override_count : 0,
                             &open_scene->scene, error);
}

static flurry_status copy_controls(const flurry_sim *from, flurry_sim *to, flurry_error *error) {
    const flurry_parameter *parameter;
    for (size_t index = 0; (parameter = flurry_sim_parameter_at(from, index)); index++) {
        if (parameter->is_callers) {
            TRY(flurry_sim_set_parameter(to, parameter->path, parameter->value, error));
        }
    }
    const flurry_feature *feature;
    for (size_t index = 0; (feature = flurry_sim_feature_at(from, index)); index++) {
        TRY(feature->is_callers ? flurry_sim_set_feature(to, feature->name, feature->on, error)
                                : FLURRY_OK);
    }
    for (flurry_button button = FLURRY_LEFT; button <= FLURRY_RIGHT; button++) {
        TRY(flurry_sim_set_brush(to, button, flurry_sim_brush(from, button), error));
    }
    const flurry_slice slice = flurry_sim_slice(from);
    return flurry_sim_set_slice(to, slice.axis, slice.share, error);
}

static flurry_status build(Run *run, const OpenScene *open_scene, const flurry_sim *predecessor,
                           const ViewerOptions *options, flurry_error *error) {
    flurry_sim_options sim_options = options->sim;
    sim_options.interop = options->interop;
    sim_options.predecessor = predecessor;
    interop_lend_context(&sim_options);
    TRY(flurry_has_checkpoint(open_scene->path)
            ? flurry_sim_resume(open_scene->scene, open_scene->path, &sim_options, &run->sim, error)
            : flurry_sim_create(open_scene->scene, &sim_options, &run->sim, error));
    if (options->recording) {
        TRY(flurry_sim_record(run->sim, error));
    }
    if (open_scene->run.sim) {
        TRY(copy_controls(open_scene->run.sim, run->sim, error));
    }
    TRY(flurry_sim_frame(run->sim, FLURRY_FRAME_LATEST, &run->frame, error));

    /* This comes last, as a new renderer takes over the context's bindings from the old. */
    const flurry_mesh *solids = flurry_sim_solids(run->sim);
    const Quality quality = gl_is_software() ? QUALITY_FAST : QUALITY_FINE;
    run->layout = world_layout_of(run->sim);
    return renderer_create(&run->layout, solids, quality, &run->renderer, error);
}

static void run_release(Run *run) {
    renderer_destroy(run->renderer);
    flurry_sim_destroy(run->sim);
    *run = (Run){0};
}

flurry_status open_scene_start(OpenScene *open_scene, const OpenScene *shown,
                               const ViewerOptions *options, flurry_error *error) {
    Run run = {0};
    const flurry_status status = build(&run, open_scene, shown->run.sim, options, error);
    if (status != FLURRY_OK) {
        run_release(&run);
        return status;
    }
    run_release(&open_scene->run);
    open_scene->run = run;
    return FLURRY_OK;
}

void open_scene_release(OpenScene *open_scene) {
    run_release(&open_scene->run);
    flurry_scene_destroy(open_scene->scene);
    free(open_scene->path);
    *open_scene = (OpenScene){0};
}

bool scenes_share_domain(const OpenScene *a, const OpenScene *b) {
    const WorldLayout *first = &a->run.layout;
    const WorldLayout *second = &b->run.layout;
    const Vec3 change = vec3_subtract(first->domain.high, second->domain.high);
    /* A change of cell can move the far sides by up to a cell, and the thickness of a 2D world. */
    return first->is_flat == second->is_flat &&
           vec3_length(change) < 2 * fmax(first->cell, second->cell);
}
