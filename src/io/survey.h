/* Heights at points, listed in text: a lattice's, or a surveyor's. */
#ifndef IO_SURVEY_H
#define IO_SURVEY_H

#include "io/height_map.h"

/* Start from {0}, and free `points`. A gap's z is NaN. */
typedef struct Survey {
    Vec3 *points;
    size_t count;

    /* By its headings. A unit is in metres, or 0. */
    bool is_in_degrees;
    double plan_unit, height_unit;
} Survey;

/* Whether a text starts as such a list. */
bool survey_is_listed(const char *start);

/* `columns` has a letter for each, as PNEZD does; NULL to go by the headings, or else by x, y, z.
 */
flurry_status survey_parse(const char *path, const char *text, const char *columns, Survey *survey,
                           flurry_error *error);

/* If the points fill much of a regular lattice, makes that the map. Else its heights stay NULL. */
flurry_status survey_to_lattice(const Survey *survey, HeightMap *map, flurry_error *error);

#endif
