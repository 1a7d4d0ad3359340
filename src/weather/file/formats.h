/* The readers of each format of weather file, and what they share. */
#ifndef WEATHER_FILE_FORMATS_H
#define WEATHER_FILE_FORMATS_H

#include "io/table.h"
#include "weather/file/weather_file.h"

/* Where a measure is in a table, and how its numbers are to be taken. */
typedef struct Column {
    bool present;
    size_t index;
    Label name;
    ColumnReading reading;
} Column;

/* Each adds the records in the file's order, with sums as they are written. */
flurry_status epw_read(const char *text, const WeatherRequest *request, WeatherFile *file,
                       flurry_error *error);
flurry_status smet_read(const char *text, const WeatherRequest *request, WeatherFile *file,
                        flurry_error *error);
flurry_status tmy2_read(const char *text, const WeatherRequest *request, WeatherFile *file,
                        flurry_error *error);
flurry_status csv_read(const char *text, const WeatherRequest *request, WeatherFile *file,
                       flurry_error *error);

bool tmy2_is_format(const char *text);

/* A table as io/series/series.h describes it. */
flurry_status series_read(const char *text, const WeatherRequest *request, WeatherFile *file,
                          flurry_error *error);

/* Whether the text has a header that names a wind, above rows that have a date. */
bool csv_has_weather(const char *text, const WeatherRequest *request);

/* A column of a format that fixes its place and its unit. */
typedef struct FixedColumn {
    const char *name; /* NULL if the format lacks it */
    size_t index;
    const char *unit;
    double gap;
} FixedColumn;

flurry_status columns_take_fixed(const FixedColumn fixed[MEASURE_COUNT],
                                 const WeatherRequest *request, WeatherFile *file,
                                 Column columns[MEASURE_COUNT], flurry_error *error);

/* Tells the file what its records will hold. */
flurry_status weather_file_declare(WeatherFile *file, const Column columns[MEASURE_COUNT],
                                   flurry_error *error);

/* Adds a row's values as a record. */
flurry_status weather_file_add(WeatherFile *file, const WeatherRequest *request, const Table *table,
                               const Row *row, const Column columns[MEASURE_COUNT], double moment,
                               flurry_error *error);

#define REFUSE_ROW(file, row, error, format, ...)                \
    FAIL(error, FLURRY_BAD_INPUT, "%s%s: " format, (file)->path, \
         weather_file_line(file, (row)->line).text, __VA_ARGS__)

bool column_is_declined(const ColumnRequest *request);

/* By a heading or a number, and not declined. */
bool column_is_named(const ColumnRequest *request);

/* For a message: a heading in quotes, or a number. */
Label column_label(Literal name);

#endif
