/* Carrying places from a file's map to the site's, in double precision. Heights stay as they are.
 */
#ifndef IO_REPROJECTION_H
#define IO_REPROJECTION_H

#include "base/maths.h"
#include "base/text.h"

/* With all zero, nothing is moved. */
typedef struct Reprojection {
    char *from_name;
    char *to, *to_name;
    double map_unit;    /* of the file's map, in metres; 0 for degrees */
    double height_unit; /* in metres, or 0 if its system does not say */
    struct Passage *passage;
} Reprojection;

/* A system is WKT, or a code such as EPSG:25833. Without `to`, it is the file's own if that is in
 * true metres at `sample`, or else the UTM zone there. Close it either way. */
flurry_status reprojection_open(Reprojection *reprojection, const char *from, const char *to,
                                Vec3 sample, flurry_error *error);
void reprojection_close(Reprojection *reprojection);

/* What has no place on the site's map becomes NaN. */
Vec3 reprojection_apply(const Reprojection *reprojection, Vec3 point);

#endif
