/* The order of a weather file's records. */
#ifndef WEATHER_FILE_RECORDS_H
#define WEATHER_FILE_RECORDS_H

#include "weather/file/weather_file.h"

/* Gives a typical year one year, sorts the records, joins those of one time, and finds the
 * interval. */
flurry_status records_put_in_order(WeatherFile *file, flurry_error *error);

/* Moves a typical year's records before that moment to the following year. */
void records_wrap_year(WeatherFile *file, double moment);

#endif
