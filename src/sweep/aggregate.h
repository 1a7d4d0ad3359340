/* What a sweep's cases come to: sweep.json, and the table, the maps and the page made from it. */
#ifndef SWEEP_AGGREGATE_H
#define SWEEP_AGGREGATE_H

#include "results/design.h"
#include "sweep/case_rows.h"
#include "sweep/envelope.h"

enum { MOST_PICTURED = 24 };

typedef struct Pictured {
    size_t index; /* of its case */
    Design design;
} Pictured;

typedef struct Aggregate {
    Sweep *sweep;
    Envelope envelope;
    Pictured pictured[MOST_PICTURED]; /* the first cases that have maps */
    size_t pictured_count;
    size_t statuses[CASE_STATUS_FAILED + 1]; /* how many cases have met each */
    size_t without_peaks;                    /* finished cases, with snow */
    json_t *result;                          /* sweep.json, which owns these three */
    json_t *rows;                            /* one for each case */
    json_t *zones;
    json_t *warnings;
} Aggregate;

/* In any finished case. If there is none, the zones' figures are those of the wind. */
static inline bool aggregate_has_snow(const Aggregate *aggregate) {
    return aggregate->envelope.finest > 0;
}

/* gather.c */
extern const SweepKind sweep_of_keys;

/* worst.c: each zone's figures over the rows, and its worst case. */
json_t *worst_of_zones(const json_t *rows);

bool zone_is_roof(const json_t *zone);
bool zone_is_of_wind(const json_t *zone);

/* The figure by which a zone's worst case is chosen. */
const char *worst_measure(const json_t *zone);

const char *worst_measure_title(const json_t *zone);

/* Why it has none. */
const char *worst_absence(const json_t *zone);

/* The case in which a figure is greatest: the zone's or, with NULL, the whole site's. SIZE_MAX if
 * it is above zero in none. */
size_t worst_row(const json_t *rows, const char *zone, const char *figure);

/* tables.c */
void aggregate_append_text(Text *report, const Aggregate *aggregate);
void aggregate_append_csv(Text *csv, const Aggregate *aggregate);

/* page.c */
void aggregate_append_page(Text *page, const Aggregate *aggregate);

/* page_cases.c */
void page_append_cases(Text *page, const Aggregate *aggregate);

/* page_zones.c */
void page_append_worst(Text *page, const Aggregate *aggregate);

#endif
