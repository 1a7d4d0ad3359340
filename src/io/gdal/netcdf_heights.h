/* Finding the heights in a NetCDF file, which may hold many variables. */
#ifndef IO_GDAL_NETCDF_HEIGHTS_H
#define IO_GDAL_NETCDF_HEIGHTS_H

#include "io/gdal/library.h"

/* Where `*dataset` is a list of variables, closes it and opens in its place the one that is
 * `wanted` or, if that is NULL, the one that is named as heights are. */
flurry_status netcdf_open_heights(const Gdal *gdal, const char *path, const char *wanted,
                                  GDALDatasetH *dataset, flurry_error *error);

/* Whether its axes are longitude and latitude, which CF says by their units alone. */
bool netcdf_is_in_degrees(const Gdal *gdal, GDALDatasetH dataset);

#endif
