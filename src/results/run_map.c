#include "results/run_map.h"

#include "base/array.h"
#include "base/file.h"
#include "monitors/zones.h"
#include "results/formatting.h"
#include "results/geojson.h"
#include "scene/snow_density.h"

#include <stdlib.h>

Footprint run_map_footprint(const Plan *plan) {
    const Transform to_world = grid_to_world(&plan->shape);
    return (Footprint){plan->shape.size[AXIS_X], plan->shape.size[AXIS_Y],
                       plan->shape.cell,         vec3(to_world.offset.x, to_world.offset.y, 0),
                       to_world.columns[AXIS_X], plan->coordinate_system};
}

static flurry_status allocate(RunMap *run, flurry_error *error) {
    const size_t count = footprint_count(&run->map.footprint);
    run->map.is_section = run->map.footprint.height == 1;
    run->map.values = run->depths = array_new(count, sizeof(float));
    run->map.surface = run->surface = array_new(count, sizeof(float));
    return run->depths && run->surface ? FLURRY_OK : FAIL_MEMORY(error);
}

flurry_status run_map_measure(RunMap *run, const World *world, const SnowAmount *snow,
                              const PeakFigures *peaks, flurry_error *error) {
    const Voxels *voxels = &sim_level(world->sim)->voxels;
    const GridShape *shape = &world->plan->shape;
    run->map.footprint = run_map_footprint(world->plan);
    const size_t count = footprint_count(&run->map.footprint);
    run->loads = array_new(count, sizeof(float));
    run->peak_loads = array_new(count, sizeof(float));
    TRY(run->loads && run->peak_loads ? allocate(run, error) : FAIL_MEMORY(error));
    for (size_t column = 0; column < count; column++) {
        const ptrdiff_t floor = voxels_top_floor(voxels, column);
        run->depths[column] = floor < 0 ? NAN : snow[floor].depth;
        run->loads[column] = floor < 0 ? NAN : snow_load_of(snow[floor].mass);
        run->peak_loads[column] = floor < 0 || !peaks ? NAN : peaks[floor].load_kpa;
        run->surface[column] =
            floor < 0 ? NAN : shape->origin.z + voxels->floors[floor].height * shape->cell;
    }
    return FLURRY_OK;
}

Map run_map_of_peaks(const RunMap *run) {
    Map map = run->map;
    map.title = "Peak snow load";
    map.quantity = QUANTITY_LOAD;
    map.values = run->peak_loads;
    return map;
}

static flurry_status find_marks(RunMap *run, flurry_error *error) {
    return run->outlines && geojson_read_marks(run->outlines, &run->map.footprint, &run->map.marks)
               ? FLURRY_OK
               : FAIL_MEMORY(error);
}

flurry_status run_map_annotate(RunMap *run, const World *world, const StormPeriods *periods,
                               flurry_error *error) {
    run->map.wind_speed = periods->mean_speed;
    run->map.wind_from = periods->prevailing_from;
    run->map.north = world->info->north;
    run->outlines =
        geojson_of_entities(sim_list_entities(world->sim), world->plan->coordinate_system);
    return find_marks(run, error);
}

static flurry_status read_raster(const RunMap *run, const char *folder, const char *name,
                                 float *values, flurry_error *error) {
    char *path = string_format("%s/%s", folder, name);
    const flurry_status status =
        path ? geotiff_read(path, &run->map.footprint, values, error) : FAIL_MEMORY(error);
    free(path);
    return status;
}

flurry_status run_map_read(RunMap *run, const char *folder, flurry_error *error) {
    TRY(allocate(run, error));
    TRY(read_raster(run, folder, "depth.tif", run->depths, error));
    TRY(read_raster(run, folder, "surface.tif", run->surface, error));
    TRY(report_read_json(folder, "outlines.geojson", &run->outlines, error));
    return find_marks(run, error);
}

flurry_status run_map_write_depth(const RunMap *run, const char *path, flurry_error *error) {
    return geotiff_write(path, &run->map.footprint, &(Band){"Snow depth", "m", run->depths}, error);
}

flurry_status run_map_write_surface(const RunMap *run, const char *path, flurry_error *error) {
    return geotiff_write(path, &run->map.footprint,
                         &(Band){"Height of the surface under the snow", "m", run->surface}, error);
}

flurry_status run_map_write_load(const RunMap *run, const char *path, flurry_error *error) {
    return geotiff_write(path, &run->map.footprint, &(Band){"Snow load", "kPa", run->loads}, error);
}

void run_map_free(RunMap *run) {
    marks_free(&run->map.marks);
    json_decref(run->outlines);
    free(run->loads);
    free(run->peak_loads);
    free(run->depths);
    free(run->surface);
    *run = (RunMap){0};
}
