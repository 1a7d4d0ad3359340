/* The readers of each format of weather file, and what they share. */
#ifndef WEATHER_FILE_FORMATS_H
#define WEATHER_FILE_FORMATS_H

#include "io/table.h"
#include "weather/file/units.h"

/* Where a measure is in a table, and how its numbers are to be taken. */
typedef struct Column {
    bool present;
    size_t index;
    Unit unit;
    double gap; /* a number that stands for none, besides the usual ones; or NaN */
} Column;

/* Each adds the records in the file's order. */
flurry_status epw_read(const char *text, const WeatherRequest *request, WeatherFile *file,
                       flurry_error *error);
flurry_status smet_read(const char *text, const WeatherRequest *request, WeatherFile *file,
                        flurry_error *error);
flurry_status csv_read(const char *text, const WeatherRequest *request, WeatherFile *file,
                       flurry_error *error);

/* Adds a row's values as a record. */
flurry_status weather_file_add(WeatherFile *file, const Table *table, const Row *row,
                               const Column columns[MEASURE_COUNT], double moment,
                               flurry_error *error);

#define REFUSE_ROW(file, row, error, format, ...) \
    FAIL(error, FLURRY_BAD_INPUT, "%s:%zu: " format, (file)->path, (row)->line, __VA_ARGS__)

bool column_is_declined(const ColumnRequest *request);

#endif
