/* The weather files that GDAL reads, each in a process of its own. `path` is where the bytes are.
 */
#ifndef WEATHER_FILE_BINARY_H
#define WEATHER_FILE_BINARY_H

#include "weather/file/weather_file.h"

typedef enum BinaryFormat { BINARY_NETCDF, BINARY_GRIB, BINARY_WORKBOOK } BinaryFormat;

/* Adds the records, as the readers of weather/file/formats.h do. */
flurry_status binary_read(BinaryFormat format, const char *path, const WeatherRequest *request,
                          WeatherFile *file, flurry_error *error);

#endif
