#include "results/volumes.h"

#include "base/array.h"
#include "geometry/cells.h"
#include "io/vtk_writer.h"

#include <stdlib.h>

/* A level, and the file that it goes to. */
typedef struct Volume {
    Sim *sim;
    size_t level;
    const GridShape *shape;
    Draft file;
} Volume;

static flurry_status append_layer(const Volume *volume, const VtiArray *array, int z, float *values,
                                  flurry_error *error) {
    const size_t count = cell_stride(volume->shape->size, AXIS_Z) * array->components;
    const LayerRequest layer = {label_format("%s", array->name), z, volume->level};
    TRY(sim_read_layer(volume->sim, &layer, values, error));
    for (size_t at = 0; array->components == AXIS_COUNT && at < count; at += AXIS_COUNT) {
        vec3_to_floats(grid_direction_in_world(volume->shape, vec3_from_floats(&values[at])),
                       &values[at]);
    }
    return draft_append(&volume->file, values, count * sizeof *values, error);
}

static flurry_status append_array(const Volume *volume, const VtiArray *array,
                                  flurry_error *error) {
    const int *size = volume->shape->size;
    TRY(vti_begin_array(&volume->file, cell_count(size) * array->components, error));
    float *values = array_new(cell_stride(size, AXIS_Z) * array->components, sizeof *values);
    flurry_status status = values ? FLURRY_OK : FAIL_MEMORY(error);
    for (int z = 0; !status && z < size[AXIS_Z]; z++) {
        status = append_layer(volume, array, z, values, error);
    }
    free(values);
    return status;
}

static flurry_status fill(Volume *volume, const char *path, const VtiArray *arrays, size_t count,
                          flurry_error *error) {
    const GridShape *shape = volume->shape;
    const VtiVolume heading = {.size = {XYZ(shape->size)},
                               .cell = shape->cell,
                               .origin = shape->origin,
                               .seconds = sim_info(volume->sim)->storm_seconds,
                               .arrays = arrays,
                               .array_count = count,
                               .turn = shape->turn};
    TRY(vti_begin(&volume->file, path, &heading, error));
    for (size_t index = 0; index < count; index++) {
        TRY(append_array(volume, &arrays[index], error));
    }
    return vti_commit(&volume->file, error);
}

/* It has every public field on the grid. */
flurry_status volume_write(World *world, size_t level, const char *path, flurry_error *error) {
    TRY(sim_wait(world->sim, error));
    const Level *own = sim_level_at(world->sim, level);
    VtiArray *arrays = NULL;
    size_t count = 0;
    size_t capacity = 0;
    flurry_status status = FLURRY_OK;
    const flurry_field_info *info;
    for (size_t index = 0; !status && (info = sim_field_at(world->sim, index)); index++) {
        const FieldSpec *spec = level_find_field(own, info->name).spec;
        status = ARRAY_RESERVE(arrays, capacity, count + 1) ? FLURRY_OK : FAIL_MEMORY(error);
        if (!status && spec && field_is_on_grid(spec)) {
            arrays[count++] = (VtiArray){info->name, info->components};
        }
    }
    Volume volume = {world->sim, level, .shape = &own->plan.shape};
    status = status ? status : fill(&volume, path, arrays, count, error);
    draft_release(&volume.file);
    free(arrays);
    return status;
}

/* `first` names that of the first level. */
static flurry_status add_volumes(VolumeSeries *series, World *world, OutputFolder *folder,
                                 const char *first, flurry_error *error) {
    for (size_t level = 0; level < sim_level_count(world->sim); level++) {
        const Label name = output_name_on_level(first, level);
        const char *path = NULL;
        TRY(output_folder_draft(folder, name.text, &path, error));
        TRY(volume_write(world, level, path, error));
        pvd_add(&series->entries, world->info->storm_seconds, level, name.text);
    }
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
    TRY(add_volumes(series, world, folder, name.text, error));
    TRY(volumes_draft_index(series, folder, error));
    return output_folder_commit(folder, error);
}

void volumes_release(VolumeSeries *series) {
    text_free(&series->entries);

    *series = (VolumeSeries){0};
}

flurry_status volumes_draft_last(World *world, OutputFolder *folder, flurry_error *error) {
    VolumeSeries series = {0};
    flurry_status status = add_volumes(&series, world, folder, "fields.vti", error);
    if (!status && !world->settings->output.every.given) {
        status = volumes_draft_index(&series, folder, error);
    }
    volumes_release(&series);
    return status;
}
