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

/* Writes a GeoTIFF, whole or not at all. `unit` and `description` are those of its values. */
flurry_status raster_write(const char *path, const Raster *raster, const char *unit,
                           const char *description, flurry_error *error);

#endif
