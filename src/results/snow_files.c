#include "results/snow_files.h"

#include "io/mesh_writer.h"
#include "results/run_map.h"

const char *snow_mesh_extension(const Settings *settings) {
    static const char *const extensions[] = {
        [MESH_PLY] = "ply",   [MESH_STL] = "stl", [MESH_OBJ] = "obj",
        [MESH_GLTF] = "gltf", [MESH_GLB] = "glb", [MESH_NONE] = NULL};
    return extensions[settings->output.mesh];
}

flurry_status snow_write_mesh(Sim *sim, const char *path, flurry_error *error) {
    const SnowMesh *surface = NULL;
    TRY(sim_snow_surface(sim, &surface, error));
    const Transform to_world = grid_to_world(&sim->plan.shape);
    return mesh_write(path, &surface->contour.mesh, &to_world, error);
}

/* Gives the path for the next file of a kind, and lists it in the index. */
static flurry_status draft_sample(SnowSeries *series, OutputFolder *folder, const char *kind,
                                  const char *extension, const char **path, flurry_error *error) {
    const Label name = output_name_of_sample(kind, series->count, extension);
    text_append(&series->index, ",%s", name.text);
    return output_folder_draft(folder, name.text, path, error);
}

static flurry_status write_sample(SnowSeries *series, OutputFolder *folder, Sim *sim, RunMap *map,
                                  flurry_error *error) {
    const char *extension = snow_mesh_extension(&sim->settings);
    Text *index = &series->index;
    const SnowMesh *surface = NULL;
    const char *path = NULL;
    TRY(sim_wait(sim, error));
    TRY(sim_snow_surface(sim, &surface, error));
    TRY(run_map_measure(map, sim, surface, error));

    text_append(index, "%s%.15g", index->length ? "" : "t,depth,load,mesh\n",
                sim->info.storm_seconds);
    TRY(draft_sample(series, folder, "depth", "tif", &path, error));
    TRY(run_map_write_depth(map, path, error));
    TRY(draft_sample(series, folder, "load", "tif", &path, error));
    TRY(run_map_write_load(map, sim->settings.snow.density, path, error));
    if (extension) {
        TRY(draft_sample(series, folder, "snow", extension, &path, error));
        TRY(snow_write_mesh(sim, path, error));
    }
    text_append(index, "%s\n", extension ? "" : ",");
    series->count++;
    TRY(output_folder_draft_text(folder, "series.csv", index, error));
    return output_folder_commit(folder, error);
}

flurry_status snow_series_extend(SnowSeries *series, Sim *sim, OutputFolder *folder,
                                 flurry_error *error) {
    RunMap map = {0};
    const flurry_status status = write_sample(series, folder, sim, &map, error);
    run_map_free(&map);
    return status;
}
