/* probes/NAME.csv: the wind and the snow's depth at each probe's points. */
#ifndef RESULTS_PROBES_H
#define RESULTS_PROBES_H

#include "sim/sim.h"

typedef enum ProbeFile { PROBE_VALUES, PROBE_HISTORY } ProbeFile;

/* Where a probe's file goes among a run's results, whose folder for probes is made if need be. No
 * two files of a scene have one path. The caller frees it. */
flurry_status probes_make_path(const char *folder, const Scene *scene, const Entity *entity,
                               ProbeFile kind, char **path, flurry_error *error);

typedef struct ProbeReading {
    Vec3 position;
    bool is_inside; /* the domain; if not, the rest means nothing */
    Vec3 wind;
    double depth;
} ProbeReading;

/* One for each of a probe's points. The caller frees them. */
flurry_status probes_read(Sim *sim, const Blanket *surface, const Entity *entity,
                          ProbeReading **readings, flurry_error *error);

/* Writes nothing, and makes no folder, for a scene without probes. */
flurry_status probes_write(Sim *sim, const Blanket *surface, const char *folder,
                           flurry_error *error);

#endif
