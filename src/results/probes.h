/* probes/NAME.csv: the wind and the snow's depth at each probe's points. */
#ifndef RESULTS_PROBES_H
#define RESULTS_PROBES_H

#include "results/folder/output_folder.h"
#include "world/world.h"

typedef struct ProbeReading {
    Vec3 position;
    bool is_inside; /* the domain; if not, the rest means nothing */
    bool is_buried; /* in snow; its wind is then 0, unless the wind blows through snow */
    Vec3 wind;
    double depth;
} ProbeReading;

/* One for each of a probe's points. The caller frees them. */
flurry_status probes_read(World *world, const SnowAmount *snow, const Entity *entity,
                          ProbeReading **readings, flurry_error *error);

/* The same from a probe's file, which does not say what is buried. Free them whatever happens. */
flurry_status probes_read_file(const char *path, size_t count, ProbeReading **readings,
                               flurry_error *error);

/* Writes nothing, and makes no folder, for a scene without probes. */
flurry_status probes_draft(World *world, const SnowAmount *snow, OutputFolder *folder,
                           flurry_error *error);

#endif
