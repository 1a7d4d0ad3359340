/* Scattered heights as a raster, by way of a triangulated irregular network. */
#ifndef IO_GDAL_TIN_H
#define IO_GDAL_TIN_H

#include "io/gdal/library.h"
#include "io/survey.h"

/* Heights are linear within Delaunay's triangles, and gaps outside them all. */
flurry_status tin_rasterise(const Gdal *gdal, const Survey *survey, HeightMap *map,
                            flurry_error *error);

#endif
