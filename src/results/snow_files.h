/* The snow's mesh, and the series of its rasters and meshes through time. */
#ifndef RESULTS_SNOW_FILES_H
#define RESULTS_SNOW_FILES_H

#include "results/folder/output_folder.h"
#include "world/world.h"

/* The extension that output.mesh asks for; NULL for no mesh. */
const char *snow_mesh_extension(const Settings *settings);

/* In the format that the path's extension names. */
flurry_status snow_write_mesh(World *world, const char *path, flurry_error *error);

/* Start from {0}, and free the text. */
typedef struct SnowSeries {
    size_t count;
    Text index;
} SnowSeries;

/* Writes the present state into a run's folder, and series.csv anew. */
flurry_status snow_series_extend(SnowSeries *series, World *world, OutputFolder *folder,
                                 flurry_error *error);

#endif
