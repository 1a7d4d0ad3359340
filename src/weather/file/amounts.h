/* From the sums that a file gives to rates. */
#ifndef WEATHER_FILE_AMOUNTS_H
#define WEATHER_FILE_AMOUNTS_H

#include "weather/file/weather_file.h"

/* Turns each amount into its rate from a record until the next. Where the first record reports
 * water that fell before it, another is put in front. The records are in order. */
flurry_status amounts_to_rates(WeatherFile *file, flurry_error *error);

#endif
