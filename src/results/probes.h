/* probes/NAME.csv: the wind and the snow's depth at each probe's points. */
#ifndef RESULTS_PROBES_H
#define RESULTS_PROBES_H

#include "results/output_folder.h"
#include "sim/sim.h"

typedef struct ProbeReading {
    Vec3 position;
    bool is_inside; /* the domain; if not, the rest means nothing */
    bool is_buried; /* in snow; its wind is then 0, unless the wind blows through snow */
    Vec3 wind;
    double depth;
} ProbeReading;

/* One for each of a probe's points. The caller frees them. */
flurry_status probes_read(Sim *sim, const SnowMesh *surface, const Entity *entity,
                          ProbeReading **readings, flurry_error *error);

/* Writes nothing, and makes no folder, for a scene without probes. */
flurry_status probes_draft(Sim *sim, const SnowMesh *surface, OutputFolder *folder,
                           flurry_error *error);

#endif
