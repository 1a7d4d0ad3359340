#include "frame/mesh_worker.h"

#include "base/system/system.h"
#include "sim/collective.h"

#include <string.h>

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

static flurry_status ask_for_depths(Mesher *mesher, flurry_error *error) {
    const Snowpack *snowpack = mesher->snowpack;
    if (mesher->readback_bytes != buffer_bytes(snowpack->depths)) {
        mesher->readback_bytes = buffer_bytes(snowpack->depths);
        mesher->readback = readback_create(snowpack->grid->device, mesher->readback_bytes);
    }
    TRY(ON_ALL_RANKS(COLLECTIVE_LIST_DEPTHS, NULL, 0, list_depths(snowpack, error), error));
    readback_start(mesher->readback, snowpack->depths);
    return device_check(snowpack->grid->device, error);
}

static bool await_depths(Mesher *mesher) {
    const float *depths = readback_wait(mesher->readback);
    if (depths) {
        memcpy(mesher->draft.depths, depths, mesher->voxels->floor_count * sizeof *depths);
    }
    return depths;
}

static void make_draft(void *context) {
    Mesher *mesher = context;
    mesher->draft.is_made = false;
    if (await_depths(mesher)) {
        const double start = system_seconds();
        snow_mesh_make(&mesher->draft, mesher->voxels, &mesher->shown);
        mesher->rested_at = start + (1 + rest_per_work) * (system_seconds() - start);
    }
}

flurry_status mesher_init(Mesher *mesher, const Voxels *voxels, const Snowpack *snowpack,
                          flurry_error *error) {
    *mesher = (Mesher){.voxels = voxels, .snowpack = snowpack};
    mesher->worker = snowpack ? worker_create(make_draft, mesher) : NULL;
    const bool made = snow_mesh_fit(&mesher->shown, voxels->floor_count) &&
                      snow_mesh_fit(&mesher->draft, voxels->floor_count) &&
                      (!snowpack || mesher->worker);
    return made ? FLURRY_OK : FAIL_MEMORY(error);
}

void mesher_free(Mesher *mesher) {
    worker_destroy(mesher->worker);
    snow_mesh_free(&mesher->shown);
    snow_mesh_free(&mesher->draft);
    *mesher = (Mesher){0};
}

static bool is_behind(const Mesher *mesher, uint64_t step) {
    return mesher->snowpack && (mesher->revision == 0 || mesher->shown_step != step);
}

static flurry_status start_draft(Mesher *mesher, uint64_t step, flurry_error *error) {
    TRY(ask_for_depths(mesher, error));
    mesher->draft_step = step;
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
    const SnowMesh old = mesher->shown;
    mesher->shown = mesher->draft;
    mesher->shown_step = mesher->draft_step;
    mesher->draft = old;
    mesher->revision++;
    return FLURRY_OK;
}

flurry_status mesher_finish(Mesher *mesher, flurry_error *error) {
    return mesher->started ? show_draft(mesher, error) : FLURRY_OK;
}

flurry_status mesher_follow_floors(Mesher *mesher, flurry_error *error) {
    const size_t count = mesher->voxels->floor_count;
    mesher_forget(mesher);
    return snow_mesh_fit(&mesher->draft, count) && snow_mesh_fit(&mesher->shown, count)
               ? FLURRY_OK
               : FAIL_MEMORY(error);
}

void mesher_forget(Mesher *mesher) {
    mesher->shown_step = mesher->draft_step = UINT64_MAX;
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
