#include "results/volumes.h"

#include "base/array.h"
#include "geometry/cells.h"
#include "io/vtk_writer.h"

#include <stdlib.h>

static flurry_status append_layer(const Draft *file, World *world, const flurry_field_info *field,
                                  int z, float *values, flurry_error *error) {
    const size_t count = cell_stride(world->plan->shape.size, AXIS_Z) * field->components;
    TRY(sim_read_layer(world->sim, &(LayerRequest){label_format("%s", field->name), z}, values,
                       error));
    for (size_t at = 0; field->components == AXIS_COUNT && at < count; at += AXIS_COUNT) {
        vec3_to_floats(grid_direction_in_world(&world->plan->shape, vec3_from_floats(&values[at])),
                       &values[at]);
    }
    return draft_append(file, values, count * sizeof *values, error);
}

static flurry_status append_field(const Draft *file, World *world, const flurry_field_info *field,
                                  flurry_error *error) {
    const int *size = world->plan->shape.size;
    TRY(vti_begin_array(file, cell_count(size) * field->components, error));
    float *values = array_new(cell_stride(size, AXIS_Z) * field->components, sizeof *values);
    flurry_status status = values ? FLURRY_OK : FAIL_MEMORY(error);
    for (int z = 0; !status && z < size[AXIS_Z]; z++) {
        status = append_layer(file, world, field, z, values, error);
    }
    free(values);
    return status;
}

static flurry_status fill(Draft *file, World *world, const char *path, const VtiArray *arrays,
                          size_t count, flurry_error *error) {
    const GridShape *shape = &world->plan->shape;
    const VtiVolume volume = {.size = {XYZ(shape->size)},
                              .cell = shape->cell,
                              .origin = shape->origin,
                              .seconds = world->info->storm_seconds,
                              .arrays = arrays,
                              .array_count = count,
                              .turn = shape->turn};
    TRY(vti_begin(file, path, &volume, error));
    for (size_t index = 0; index < count; index++) {
        TRY(append_field(file, world, sim_find_field(world->sim, arrays[index].name), error));
    }

    return vti_commit(file, error);
}

/* It has every public field on the grid. */
flurry_status volume_write(World *world, const char *path, flurry_error *error) {
    TRY(sim_wait(world->sim, error));
    VtiArray *arrays = NULL;
    size_t count = 0;
    size_t capacity = 0;
    flurry_status status = FLURRY_OK;
    const flurry_field_info *field;
    for (size_t index = 0; !status && (field = sim_field_at(world->sim, index)); index++) {
        status = ARRAY_RESERVE(arrays, capacity, count + 1) ? FLURRY_OK : FAIL_MEMORY(error);
        if (!status &&
            field_is_on_grid(level_find_field(sim_level(world->sim), field->name).spec)) {
            arrays[count++] = (VtiArray){field->name, field->components};
        }
    }
    Draft file = {0};
    status = status ? status : fill(&file, world, path, arrays, count, error);
    draft_release(&file);
    free(arrays);
    return status;
}

static flurry_status add_volume(VolumeSeries *series, World *world, OutputFolder *folder,
                                const char *name, flurry_error *error) {
    const char *path = NULL;
    TRY(output_folder_draft(folder, name, &path, error));
    TRY(volume_write(world, path, error));
    pvd_add(&series->entries, world->info->storm_seconds, name);
    series->count++;
    return FLURRY_OK;
}

flurry_status volumes_draft_index(const VolumeSeries *series, OutputFolder *folder,
                                  flurry_error *error) {
    const char *path = NULL;
    TRY(output_folder_draft(folder, "fields.pvd", &path, error));
    return pvd_write(path, &series->entries, error);
}

flurry_status volumes_extend(VolumeSeries *series, World *world, OutputFolder *folder,
                             flurry_error *error) {
    const Label name = output_name_of_sample("fields", series->count, "vti");
    TRY(add_volume(series, world, folder, name.text, error));
    TRY(volumes_draft_index(series, folder, error));
    return output_folder_commit(folder, error);
}

void volumes_release(VolumeSeries *series) {
    text_free(&series->entries);

    *series = (VolumeSeries){0};
}

flurry_status volumes_draft_last(World *world, OutputFolder *folder, flurry_error *error) {
    VolumeSeries series = {0};
    flurry_status status = add_volume(&series, world, folder, "fields.vti", error);
    if (!status && !world->settings->output.every.given) {
        status = volumes_draft_index(&series, folder, error);
    }
    volumes_release(&series);
    return status;
}
