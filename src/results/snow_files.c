#include "results/snow_files.h"

#include "io/mesh_writer.h"
#include "results/mosaic.h"
#include "results/run_map.h"

#include <stdlib.h>

const char *snow_mesh_extension(const Settings *settings) {
    static const char *const extensions[] = {
        [MESH_PLY] = "ply",   [MESH_STL] = "stl", [MESH_OBJ] = "obj",
        [MESH_GLTF] = "gltf", [MESH_GLB] = "glb", [MESH_NONE] = NULL};
    return extensions[settings->output.mesh];
}

flurry_status snow_write_mesh(World *world, const char *path, flurry_error *error) {
    const Mesh *surface = NULL;
    TRY(display_snow_mesh(&world->display, &surface, error));
    const Transform to_world = grid_to_world(&world->plan->shape);
    return mesh_write(path, surface, &to_world, error);
}

/* Gives the path for the next file of a kind, and lists it in the index. */
static flurry_status draft_sample(SnowSeries *series, OutputFolder *folder, const char *kind,
                                  const char *extension, const char **path, flurry_error *error) {
    const Label name = output_name_of_sample(kind, series->count, extension);
    text_append(&series->index, ",%s", name.text);
    return output_folder_draft(folder, name.text, path, error);
}

static flurry_status write_sample(SnowSeries *series, OutputFolder *folder, World *world,
                                  RunMap *map, flurry_error *error) {
    const char *extension = snow_mesh_extension(world->settings);
    Text *index = &series->index;
    const char *path = NULL;

    text_append(index, "%s%.15g", index->length ? "" : "t,depth,load,mesh\n",
                world->info->storm_seconds);
    TRY(draft_sample(series, folder, "depth", "tif", &path, error));
    TRY(run_map_write_depth(map, path, error));
    TRY(draft_sample(series, folder, "load", "tif", &path, error));
    TRY(run_map_write_load(map, path, error));
    if (extension) {
        TRY(draft_sample(series, folder, "snow", extension, &path, error));
        TRY(snow_write_mesh(world, path, error));
    }
    text_append(index, "%s\n", extension ? "" : ",");
    series->count++;
    TRY(output_folder_draft_text(folder, "series.csv", index, error));
    return output_folder_commit(folder, error);
}

flurry_status snow_series_extend(SnowSeries *series, World *world, OutputFolder *folder,
                                 flurry_error *error) {
    const Coverage coverage = coverage_of(world->sim);
    RunMap map = {.map.footprint = mosaic_footprint(&coverage)};
    SnowAmount *snow = NULL;
    flurry_status status = sim_read_snow(world->sim, &snow, error);
    status = status ? status : run_map_measure(&map, world, snow, NULL, error);
    status = status ? status : write_sample(series, folder, world, &map, error);
    free(snow);
    run_map_free(&map);
    return status;
}
