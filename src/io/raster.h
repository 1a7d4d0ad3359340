/* Rasters on a map, read and written through GDAL. In a build without it, each of these fails with
 * a message that names the option. */
#ifndef IO_RASTER_H
#define IO_RASTER_H

#include "base/error.h"
#include "base/maths.h"

/* Start from {0}. */
typedef struct Raster {
    int columns, rows;
    float *values; /* row by row; NaN is a gap */
    /* From (column, row, 0), counted from the first pixel's outer corner, to map coordinates. */
    Transform to_map;
    char *coordinate_system; /* WKT, or NULL */
} Raster;

/* False in a build without GDAL. */
bool rasters_are_built_in(void);

/* Adds a coordinate system to a GeoTIFF. */
flurry_status raster_set_coordinate_system(const char *path, const char *wkt, flurry_error *error);

#endif
