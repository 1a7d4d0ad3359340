/* Two runs on one grid, and how the second differs from the first. */
#ifndef REPORT_COMPARISON_H
#define REPORT_COMPARISON_H

#include "report/charts/map.h"
#include "results/design.h"

enum { DESIGN_A, DESIGN_B, DESIGN_COUNT };

typedef struct Comparison {
    Design designs[DESIGN_COUNT];
    float *changes; /* m */
    Map difference; /* of those; it borrows the points of its marks */
    json_t *result; /* compare.json */
} Comparison;

/* comparison_tables.c, from a comparison's result. A figure that a zone lacks is NaN; `side` is
 * "a", "b" or "change". */
double compared_figure(const json_t *zone, const char *side, const char *figure);
bool compared_is_resolved(const json_t *zone); /* in either run */
void comparison_append_text(Text *report, const Comparison *comparison);
void comparison_append_csv(Text *csv, const Comparison *comparison);

/* comparison_page.c */
void comparison_append_page(Text *page, const Comparison *comparison);

#endif
