/* What a finished run's folder holds. */
#ifndef RESULTS_DESIGN_H
#define RESULTS_DESIGN_H

#include "results/run_map.h"

typedef struct Design {
    const char *folder;
    const char *name; /* its scene's */
    json_t *summary;
    json_t *scene;
    bool has_snow;
    RunMap run; /* with snow */
} Design;

/* Free the design whatever happens. */
flurry_status design_read(Design *design, const char *folder, flurry_error *error);

/* The same, but for the scene, and of the map only its footprint. */
flurry_status design_read_summary(Design *design, const char *folder, flurry_error *error);

/* Then, for a run without snow, gives it the map of its wind. */
flurry_status design_read_wind(Design *design, flurry_error *error);

flurry_status designs_check_grids(const Design *a, const Design *b, flurry_error *error);
/* Of its whole storm. */
bool design_has_peaks(const Design *design);

/* Whether its winds were counted from the y axis of a map on which true north lies elsewhere, as
 * version 0.1 counted them. */
bool design_ignores_north(const Design *design);

void design_free(Design *design);

#endif
