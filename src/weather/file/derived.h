/* The measures that a file gives by way of others. */
#ifndef WEATHER_FILE_DERIVED_H
#define WEATHER_FILE_DERIVED_H

#include "weather/file/weather_file.h"

/* Finds the wind from its components, and the humidity from the dew point. */
void derive_measures(WeatherFile *file, const WeatherRequest *request);

#endif
