/* Places on the Earth. */
#ifndef IO_SERIES_COORDINATES_H
#define IO_SERIES_COORDINATES_H

#include "base/error.h"
#include "base/maths.h"

typedef struct Coordinates {
    double latitude;  /* degrees north */
    double longitude; /* degrees east */
} Coordinates;

/* Of a point of a map, whose system is in WKT. NaN if it is nowhere on the Earth. */
flurry_status coordinates_find(const char *system, Vec3 point, Coordinates *place,
                               flurry_error *error);

#endif
