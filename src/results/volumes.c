#include "results/volumes.h"

#include "base/array.h"
#include "io/vtk_writer.h"
#include "sim/quantities.h"

#include <stdlib.h>

static flurry_status append_layer(const Draft *file, Sim *sim, const Quantity *quantity, int z,
                                  float *values, flurry_error *error) {
    const size_t count = cell_stride(sim->plan.shape.size, AXIS_Z) * quantity->components;
    TRY(quantity_gather_layer(sim, quantity, z, values, error));
    for (size_t at = 0; quantity->components == AXIS_COUNT && at < count; at += AXIS_COUNT) {
        vec3_to_floats(grid_direction_in_world(&sim->plan.shape, vec3_from_floats(&values[at])),
                       &values[at]);
    }
    return draft_append(file, values, count * sizeof *values, error);
}

static flurry_status append_quantity(const Draft *file, Sim *sim, const Quantity *quantity,
                                     flurry_error *error) {
    const int *size = sim->plan.shape.size;
    TRY(vti_begin_array(file, cell_count(size) * quantity->components, error));
    float *values = array_new(cell_stride(size, AXIS_Z) * quantity->components, sizeof *values);
    flurry_status status = values ? FLURRY_OK : FAIL_MEMORY(error);
    for (int z = 0; !status && z < size[AXIS_Z]; z++) {
        status = append_layer(file, sim, quantity, z, values, error);
    }
    free(values);
    return status;
}

static flurry_status fill(Draft *file, Sim *sim, const char *path, flurry_error *error) {
    Quantity quantities[MOST_QUANTITIES];
    VtiArray arrays[MOST_QUANTITIES];
    const size_t count = quantities_list(sim, quantities);
    for (size_t index = 0; index < count; index++) {
        arrays[index] = (VtiArray){quantities[index].name, quantities[index].components};
    }

    const GridShape *shape = &sim->plan.shape;
    const VtiVolume volume = {.size = {XYZ(shape->size)},
                              .cell = shape->cell,
                              .origin = shape->origin,
                              .seconds = sim->info.storm_seconds,
                              .arrays = arrays,
                              .array_count = count,
                              .turn = shape->turn};
    TRY(vti_begin(file, path, &volume, error));
    for (size_t index = 0; index < count; index++) {
        TRY(append_quantity(file, sim, &quantities[index], error));
    }

    return vti_commit(file, error);
}

flurry_status volume_write(Sim *sim, const char *path, flurry_error *error) {
    TRY(sim_wait(sim, error));
    Draft file = {0};
    const flurry_status status = fill(&file, sim, path, error);
    draft_release(&file);
    return status;
}

static flurry_status add_volume(VolumeSeries *series, Sim *sim, OutputFolder *folder,
                                const char *name, flurry_error *error) {
    const char *path = NULL;
    TRY(output_folder_draft(folder, name, &path, error));
    TRY(volume_write(sim, path, error));
    pvd_add(&series->entries, sim->info.storm_seconds, name);
    series->count++;
    return FLURRY_OK;
}

flurry_status volumes_draft_index(const VolumeSeries *series, OutputFolder *folder,
                                  flurry_error *error) {
    const char *path = NULL;
    TRY(output_folder_draft(folder, "fields.pvd", &path, error));
    return pvd_write(path, &series->entries, error);
}

flurry_status volumes_extend(VolumeSeries *series, Sim *sim, OutputFolder *folder,
                             flurry_error *error) {
    const Label name = output_name_of_sample("fields", series->count, "vti");
    TRY(add_volume(series, sim, folder, name.text, error));
    TRY(volumes_draft_index(series, folder, error));
    return output_folder_commit(folder, error);
}

void volumes_release(VolumeSeries *series) {
    text_free(&series->entries);

    *series = (VolumeSeries){0};
}

flurry_status volumes_draft_last(Sim *sim, OutputFolder *folder, flurry_error *error) {
    VolumeSeries series = {0};
    flurry_status status = add_volume(&series, sim, folder, "fields.vti", error);
    if (!status && !sim->settings.output.every.given) {
        status = volumes_draft_index(&series, folder, error);
    }
    volumes_release(&series);
    return status;
}
