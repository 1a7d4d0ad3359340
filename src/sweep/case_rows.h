/* A sweep's cases as rows of JSON, and what any kind of sweep makes of those. */
#ifndef SWEEP_CASE_ROWS_H
#define SWEEP_CASE_ROWS_H

#include "sweep/sweep.h"

/* Its name, how it differs from the others, and its status. Takes over `difference`. */
json_t *case_row_begin(const Case *one, const char *key, json_t *difference);

/* With its grid, how far it got, and the state that it ended in. */
void case_row_fill(json_t *row, const json_t *summary);

/* A zone's figure in a case or, with NULL, the whole site's; NaN if it has none there. */
double row_figure(const json_t *row, const char *zone, const char *figure);

/* Its "least", "mean" and "greatest"; NULL if no case has it. */
json_t *case_rows_range(const json_t *rows, const char *zone, const char *figure);

/* Gives notice of a warning, and adds it to a list. Takes it over. */
void case_rows_warn(const Sweep *sweep, json_t *warnings, json_t *warning);

/* If the limit on steps has ended the cases at different times. */
void case_rows_warn_of_lengths(const Sweep *sweep, const json_t *rows, json_t *warnings);

void case_rows_append_warnings(Text *page, const json_t *warnings);

/* To the case's own report, if it has one. */
void case_append_link(Text *page, const Case *one, const char *text);

#endif
