/* What the readers of NetCDF, GRIB and workbooks share. */
#ifndef IO_GDAL_SERIES_COMMON_H
#define IO_GDAL_SERIES_COMMON_H

#include "io/gdal/library.h"
#include "io/series/series.h"

/* Opens a plain local file with that one driver, whatever its extension, and shows GDAL no file
 * beside it. */
flurry_status gdal_open_alone(const Gdal *gdal, const char *path, unsigned kind, const char *driver,
                              GDALDatasetH *dataset, flurry_error *error);

/* With GDAL's last message. */
flurry_status gdal_refuse_damaged(const Gdal *gdal, flurry_error *error);

flurry_status series_check_points(double count, flurry_error *error);
flurry_status series_check_size(double rows, double columns, flurry_error *error);

/* Starts a row. False for a moment that is in no year from 1 to 9999. */
bool series_append_time(Text *table, double moment);

/* Each puts a tab first. NULL and NaN are empty cells. */
void series_append_text(Text *table, const char *text);
void series_append_number(Text *table, double number);

#endif
