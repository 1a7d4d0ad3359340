#include "results/snow_files.h"

#include "base/file.h"
#include "io/mesh_writer.h"
#include "results/report.h"
#include "results/run_map.h"

#include <stdlib.h>
#include <string.h>

const char *snow_mesh_extension(const Settings *settings) {
    static const char *const extensions[] = {
        [MESH_PLY] = "ply",   [MESH_STL] = "stl", [MESH_OBJ] = "obj",
        [MESH_GLTF] = "gltf", [MESH_GLB] = "glb", [MESH_NONE] = NULL};
    return extensions[settings->output.mesh];
}

flurry_status snow_write_mesh(Sim *sim, const char *path, flurry_error *error) {
    const Blanket *surface = NULL;
    TRY(sim_snow_surface(sim, &surface, error));
    const Transform to_world = plan_to_world(&sim->plan);
    return mesh_write(path, &surface->contour.mesh, &to_world, error);
}

typedef struct Sample {
    SnowSeries *series;
    const char *folder;
    char *path; /* of the file in hand */
} Sample;

/* Names the next file of a kind, which has a folder of its own, and lists it in the index. */
static flurry_status name_file(Sample *sample, const char *kind, const char *extension,
                               flurry_error *error) {
    char *own = string_format("%s/%s", sample->folder, kind);
    const flurry_status status = own ? folder_make(own, error) : FAIL_MEMORY(error);
    free(own);
    TRY(status);
    free(sample->path);
    sample->path =
        string_format("%s/%s/%05zu.%s", sample->folder, kind, sample->series->count, extension);
    if (!sample->path) {
        return FAIL_MEMORY(error);
    }
    text_append(&sample->series->index, ",%s", sample->path + strlen(sample->folder) + 1);
    return FLURRY_OK;
}

static flurry_status write_sample(Sample *sample, Sim *sim, RunMap *map, flurry_error *error) {
    const char *extension = snow_mesh_extension(&sim->settings);
    Text *index = &sample->series->index;
    const Blanket *surface = NULL;
    TRY(sim_wait(sim, error));
    TRY(sim_snow_surface(sim, &surface, error));
    TRY(run_map_measure(map, sim, surface, error));
    text_append(index, "%s%.15g", index->length ? "" : "t,depth,load,mesh\n",
                sim->info.storm_seconds);
    TRY(name_file(sample, "depth", "tif", error));
    TRY(run_map_write_depth(map, sample->path, error));
    TRY(name_file(sample, "load", "tif", error));
    TRY(run_map_write_load(map, sim->settings.snow.density, sample->path, error));
    if (extension) {
        TRY(name_file(sample, "snow", extension, error));
        TRY(snow_write_mesh(sim, sample->path, error));
    }
    text_append(index, "%s\n", extension ? "" : ",");
    sample->series->count++;
    return report_write(sample->folder, "series.csv", index, error);
}

flurry_status snow_series_extend(SnowSeries *series, Sim *sim, const char *folder,
                                 flurry_error *error) {
    Sample sample = {series, folder, NULL};
    RunMap map = {0};
    const flurry_status status = write_sample(&sample, sim, &map, error);
    run_map_free(&map);
    free(sample.path);
    return status;
}
