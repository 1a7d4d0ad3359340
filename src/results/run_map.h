/* A run's snow from above, on the highest surface of each column. */
#ifndef RESULTS_RUN_MAP_H
#define RESULTS_RUN_MAP_H

#include "report/charts/map.h"
#include "results/output_folder.h"
#include "results/storm_periods.h"
#include "scene/json/json_text.h"

/* Start from {0}, and free it whatever happens. */
typedef struct RunMap {
    Map map; /* of those below */
    float *depths;
    float *surface;
    float *peak_loads; /* kPa; NULL until they are given */
    json_t *outlines;
} RunMap;

Footprint run_map_footprint(const Plan *plan);

/* The depths and the surface. */
flurry_status run_map_measure(RunMap *run, const Sim *sim, const SnowMesh *snow,
                              flurry_error *error);

/* Adds the peak loads, from those of the floors. */
flurry_status run_map_take_peaks(RunMap *run, const Sim *sim, const PlacedPeak *peaks,
                                 flurry_error *error);

/* The same map, with those for its values. */
Map run_map_of_peaks(const RunMap *run);

/* Adds the marks and the wind's arrow. */
flurry_status run_map_annotate(RunMap *run, const Sim *sim, const StormPeriods *periods,
                               flurry_error *error);

/* Reads the files of a run's folder, once the map has been given its footprint. */
flurry_status run_map_read(RunMap *run, const char *folder, flurry_error *error);

flurry_status run_map_write_depth(const RunMap *run, const char *path, flurry_error *error);
flurry_status run_map_write_surface(const RunMap *run, const char *path, flurry_error *error);

/* `density` is the snow's, in kg/m3. */
flurry_status run_map_write_load(const RunMap *run, double density, const char *path,
                                 flurry_error *error);

/* Drafts any map as STEM.png, and its values as STEM.tif. */
flurry_status map_draft_files(const Map *map, OutputFolder *folder, const char *stem,
                              flurry_error *error);

void run_map_free(RunMap *run);

#endif
