/* Telling a running total from sums over each record, by the numbers. */
#ifndef WEATHER_FILE_TOTALS_H
#define WEATHER_FILE_TOTALS_H

#include "weather/file/weather_file.h"

/* A total that starts anew after each of the moments `phase + n period`. */
typedef struct Cycle {
    double period; /* s */
    double phase;
} Cycle;

/* The last such moment before this one. */
double cycle_start(Cycle cycle, double moment);

/* Settles the accumulation of each sum that is not settled yet. One that stays in doubt is refused
 * or, if it is optional, left out. */
flurry_status totals_settle(WeatherFile *file, flurry_error *error);

/* When a total that is hourly or daily starts anew. */
Cycle totals_find_cycle(const WeatherFile *file, Measure measure);

#endif
