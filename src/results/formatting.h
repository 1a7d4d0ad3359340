/* Pieces that the reports share. */
#ifndef RESULTS_FORMATTING_H
#define RESULTS_FORMATTING_H

#include "scene/json/json_text.h"
#include "sim/plan.h"

/* [nx, ny, nz] */
json_t *report_cells(const Plan *plan);

/* A line such as "grid      96 x 64 x 32 cells of 0.5 m". */
void report_grid(Text *report, const Plan *plan);

/* Appends a JSON document and releases it. */
void report_json(Text *report, json_t *document);

/* A file in a folder of results. The caller releases the document. */
flurry_status report_read_json(const char *folder, const char *name, json_t **document,
                               flurry_error *error);

#endif
