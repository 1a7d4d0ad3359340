#include "sim/mesher.h"

#include "base/array.h"
#include "base/system.h"
#include "geometry/blanket.h"
#include "snow/shared.h"

#include <stdlib.h>

/* After each surface the worker rests this many times as long as that took. On a processor it
 * shares the cores with the steps. */
static const double rest_per_work = 9;

double mesher_bytes(const Layout *layout) {
    return 2.0 * (double)layout_length(layout) * sizeof(uint32_t);
}

/* Snow is always stacked on its floor, so a stack ends at an empty voxel or at the next floor. */
static float depth_on(const Mesher *mesher, const uint32_t *amounts, size_t index) {
    const Layout *layout = &mesher->grid->layout;
    const Voxels *voxels = mesher->voxels;
    const int *cell = voxels->floors[index].cell;
    const size_t column = voxels_column(voxels, cell[AXIS_X], cell[AXIS_Y]);
    const int end = index + 1 < voxels->first_floor[column + 1]
                        ? voxels->floors[index + 1].cell[AXIS_Z]
                        : layout->size[AXIS_Z];
    uint64_t sum = 0;
    const uint32_t *amount = amounts + layout_at(layout, XYZ(cell));
    for (int z = cell[AXIS_Z]; z < end && *amount; z++, amount += layout->stride[AXIS_Z]) {
        sum += *amount;
    }
    return (float)sum / FULL_VOXEL;
}

static void find_depths(const Mesher *mesher, const uint32_t *amounts) {
    for (size_t index = 0; index < mesher->voxels->floor_count; index++) {
        mesher->draft.depths[index] = depth_on(mesher, amounts, index);
    }
}

static void make_draft(void *context) {
    Mesher *mesher = context;
    SnowSurface *draft = &mesher->draft;
    const uint32_t *amounts = readback_wait(mesher->readback);
    const double start = system_seconds();
    if (!amounts) {
        draft->mesh.failed = true;
        return;
    }
    find_depths(mesher, amounts);
    blanket_make(mesher->voxels, draft->depths, &draft->mesh);
    mesher->rested_at = start + (1 + rest_per_work) * (system_seconds() - start);
}

flurry_status mesher_init(Mesher *mesher, const Grid *grid, const Voxels *voxels,
                          const Buffer *amounts, flurry_error *error) {
    *mesher = (Mesher){.grid = grid, .voxels = voxels, .amounts = amounts};
    mesher->shown.depths = array_new(voxels->floor_count, sizeof(float));
    mesher->draft.depths = array_new(voxels->floor_count, sizeof(float));
    if (amounts) {
        mesher->readback = readback_create(grid->device, buffer_bytes(amounts));
        mesher->worker = worker_create(make_draft, mesher);
    }
    const bool made = mesher->shown.depths && mesher->draft.depths && (!amounts || mesher->worker);
    return made ? device_check(grid->device, error) : FAIL_MEMORY(error);
}

void mesher_free(Mesher *mesher) {
    worker_destroy(mesher->worker);
    mesh_free(&mesher->shown.mesh);
    mesh_free(&mesher->draft.mesh);
    free(mesher->shown.depths);
    free(mesher->draft.depths);
    *mesher = (Mesher){0};
}

static bool is_behind(const Mesher *mesher, uint64_t step) {
    return mesher->amounts && (mesher->revision == 0 || mesher->shown.step != step);
}

static flurry_status start_draft(Mesher *mesher, uint64_t step, flurry_error *error) {
    readback_start(mesher->readback, mesher->amounts);
    TRY(device_check(mesher->grid->device, error));
    mesher->draft.step = step;
    mesher->started = true;
    worker_start(mesher->worker);
    return FLURRY_OK;
}

static flurry_status show_draft(Mesher *mesher, flurry_error *error) {
    worker_wait(mesher->worker);
    mesher->started = false;
    if (mesher->draft.mesh.failed) {
        return FAIL(error, FLURRY_NO_RESOURCES, "the snow could not be read back and meshed");
    }
    const SnowSurface old = mesher->shown;
    mesher->shown = mesher->draft;
    mesher->draft = old;
    mesher->revision++;
    return FLURRY_OK;
}

flurry_status mesher_replace_voxels(Mesher *mesher, Voxels *voxels, Voxels *replacement,
                                    flurry_error *error) {
    if (mesher->started) {
        TRY(show_draft(mesher, error));
    }
    float *shown = array_new(replacement->floor_count, sizeof(float));
    float *draft = array_new(replacement->floor_count, sizeof(float));
    if (!shown || !draft) {
        free(shown);
        free(draft);
        return FAIL_MEMORY(error);
    }
    free(mesher->shown.depths);
    free(mesher->draft.depths);
    mesher->shown.depths = shown;
    mesher->draft.depths = draft;
    const Voxels old = *voxels;
    *voxels = *replacement;
    *replacement = old;
    return FLURRY_OK;
}

void mesher_forget(Mesher *mesher) {
    mesher->shown.step = UINT64_MAX;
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
    if (mesher->started) {
        TRY(show_draft(mesher, error));
    }
    if (is_behind(mesher, step)) {
        TRY(start_draft(mesher, step, error));
        TRY(show_draft(mesher, error));
    }
    return FLURRY_OK;
}

flurry_status mesher_measure(Mesher *mesher, const float **depths, flurry_error *error) {
    if (mesher->started) {
        TRY(show_draft(mesher, error));
    }
    readback_start(mesher->readback, mesher->amounts);
    TRY(device_check(mesher->grid->device, error));
    const uint32_t *amounts = readback_wait(mesher->readback);
    if (!amounts) {
        return FAIL(error, FLURRY_NO_RESOURCES, "the snow could not be read back");
    }
    find_depths(mesher, amounts);
    *depths = mesher->draft.depths;
    return FLURRY_OK;
}
