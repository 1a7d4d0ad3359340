#include "frame/mesh_worker.h"

#include "base/system/system.h"
#include "frame/nesting/snow.h"
#include "sim/collective.h"

/* After each surface the worker rests this many times as long as that took. On a processor it
 * shares the cores with the steps. */
static const double rest_per_work = 9;

double mesher_bytes(const Layout *layout) {
    return 2 * snowpack_depths_bytes(layout);
}

static flurry_status list_depths(const Snowpack *snowpack, flurry_error *error) {
    snowpack_list_depths(snowpack);
    return device_check(snowpack->grid->device, error);
}

static flurry_status ask_for_depths(Mesher *mesher, size_t index, flurry_error *error) {
    const Snowpack *snowpack = &mesher->patches[index].level->snow.snowpack;
    SnowSource *source = &mesher->sources[index];
    if (source->readback_bytes != buffer_bytes(snowpack->depths)) {
        source->readback_bytes = buffer_bytes(snowpack->depths);
        source->readback = readback_create(snowpack->grid->device, source->readback_bytes);
    }
    TRY(ON_ALL_RANKS(COLLECTIVE_LIST_DEPTHS, &index, sizeof index, list_depths(snowpack, error),
                     error));
    readback_start(source->readback, snowpack->depths);
    return device_check(snowpack->grid->device, error);
}

static bool await_depths(const SnowSource *source, float *depths) {
    const float *listed = readback_wait(source->readback);
    const size_t *places = source->floors.sources;
    for (size_t floor = 0; listed && floor < source->voxels->floor_count; floor++) {
        depths[floor] = listed[places ? places[floor] : floor];
    }
    return listed;
}

static ShownSnow drafted_snow(const Mesher *mesher, size_t index) {
    return (ShownSnow){mesher->sources[index].voxels, mesher->draft.parts[index].depths};
}

static bool mesh_parts(Mesher *mesher) {
    SnowSurface *draft = &mesher->draft;
    mesh_truncate(&draft->joined, 0, 0);
    for (size_t index = 0; index < mesher->count; index++) {
        const GridPatch *patch = &mesher->patches[index];
        SnowMesh *part = &draft->parts[index];
        if (patch->parent) {
            shown_floors_blend(patch, drafted_snow(mesher, index), drafted_snow(mesher, index - 1));
        }
        snow_mesh_make(part, mesher->sources[index].voxels, &mesher->shown.parts[index]);
        if (!part->is_made) {
            return false;
        }
        if (mesher->count > 1) {
            snow_join(&draft->joined, patch, &part->contour.mesh);
        }
    }
    return !draft->joined.failed;
}

static void make_draft(void *context) {
    Mesher *mesher = context;
    mesher->draft.is_made = false;
    for (size_t index = 0; index < mesher->count; index++) {
        if (!await_depths(&mesher->sources[index], mesher->draft.parts[index].depths)) {
            return;
        }
    }
    const double start = system_seconds();
    mesher->draft.is_made = mesh_parts(mesher);
    mesher->rested_at = start + (1 + rest_per_work) * (system_seconds() - start);
}

static bool fit_to_floors(Mesher *mesher, size_t index) {
    const GridPatch *patch = &mesher->patches[index];
    SnowSource *source = &mesher->sources[index];
    const bool is_nested = mesher->count > 1;
    source->voxels = is_nested ? &source->floors.voxels : &patch->level->voxels;
    return (!is_nested || shown_floors_make(&source->floors, patch)) &&
           snow_mesh_fit(&mesher->draft.parts[index], source->voxels->floor_count) &&
           snow_mesh_fit(&mesher->shown.parts[index], source->voxels->floor_count);
}

flurry_status mesher_init(Mesher *mesher, const GridPatch *patches, size_t count,
                          flurry_error *error) {
    *mesher = (Mesher){.patches = patches, .count = count};
    if (!patches->level->has_snow) {
        return FLURRY_OK;
    }
    mesher->worker = worker_create(make_draft, mesher);
    return mesher->worker ? mesher_follow_floors(mesher, error) : FAIL_MEMORY(error);
}

void mesher_free(Mesher *mesher) {
    worker_destroy(mesher->worker);
    for (size_t index = 0; index < mesher->count; index++) {
        shown_floors_free(&mesher->sources[index].floors);
        snow_mesh_free(&mesher->shown.parts[index]);
        snow_mesh_free(&mesher->draft.parts[index]);
    }
    mesh_free(&mesher->shown.joined);
    mesh_free(&mesher->draft.joined);
    *mesher = (Mesher){0};
}

const Mesh *mesher_mesh(const Mesher *mesher) {
    return mesher->count > 1 ? &mesher->shown.joined : &mesher->shown.parts->contour.mesh;
}

static bool is_behind(const Mesher *mesher, uint64_t step) {
    return mesher->worker && mesher->shown.step != step;
}

static flurry_status start_draft(Mesher *mesher, uint64_t step, flurry_error *error) {
    for (size_t index = 0; index < mesher->count; index++) {
        TRY(ask_for_depths(mesher, index, error));
    }
    mesher->draft.step = step;
    mesher->started = true;
    worker_start(mesher->worker);
    return FLURRY_OK;
}

static flurry_status show_draft(Mesher *mesher, flurry_error *error) {
    worker_wait(mesher->worker);
    mesher->started = false;
    if (!mesher->draft.is_made) {
        return FAIL(error, FLURRY_NO_RESOURCES, "the snow could not be read back and meshed");
    }
    const SnowSurface old = mesher->shown;
    mesher->shown = mesher->draft;
    mesher->draft = old;
    mesher->revision++;
    return FLURRY_OK;
}

flurry_status mesher_finish(Mesher *mesher, flurry_error *error) {
    return mesher->started ? show_draft(mesher, error) : FLURRY_OK;
}

flurry_status mesher_follow_floors(Mesher *mesher, flurry_error *error) {
    mesher_forget(mesher);
    for (size_t index = 0; mesher->worker && index < mesher->count; index++) {
        TRY(fit_to_floors(mesher, index) ? FLURRY_OK : FAIL_MEMORY(error));
    }
    return FLURRY_OK;
}

void mesher_forget(Mesher *mesher) {
    mesher->shown.step = mesher->draft.step = UINT64_MAX;
}

flurry_status mesher_poll(Mesher *mesher, uint64_t step, flurry_error *error) {
    if (mesher->started && worker_is_idle(mesher->worker)) {
        TRY(show_draft(mesher, error));
    }
    if (!mesher->started && is_behind(mesher, step) && system_seconds() >= mesher->rested_at) {
        TRY(start_draft(mesher, step, error));
    }
    return FLURRY_OK;
}

flurry_status mesher_catch_up(Mesher *mesher, uint64_t step, flurry_error *error) {
    TRY(mesher_finish(mesher, error));
    if (is_behind(mesher, step)) {
        TRY(start_draft(mesher, step, error));
        TRY(show_draft(mesher, error));
    }
    return FLURRY_OK;
}
