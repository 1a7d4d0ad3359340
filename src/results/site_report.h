/* What was understood of a site: its terrain, where the domain lies, and how long a run will take.
 */
#ifndef RESULTS_SITE_REPORT_H
#define RESULTS_SITE_REPORT_H

#include "results/formatting.h"
#include "site/site.h"

/* The lines "terrain" and "domain". */
void site_report_text(Text *report, const Site *site, const Plan *plan);

/* The lines "time" and "run", for a scene with a duration. */
void site_report_time(Text *report, const Site *site, const Plan *plans);

/* Adds "origin", "size", "bearing", "terrain" and "estimate" to an object. */
/* One for each margin and level. */
void site_report_grids(Text *report, const Site *site, const Plan *plans);

void site_report_json(json_t *document, const Site *site, const Plan *plan);

/* A list of each one's "cells", "cell", "origin" and "turn". */
json_t *site_report_levels(const Site *site);

#endif
