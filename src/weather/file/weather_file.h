/* Weather files: EPW, SMET and CSV. docs/weather.md says what is understood. */
#ifndef WEATHER_FILE_WEATHER_FILE_H
#define WEATHER_FILE_WEATHER_FILE_H

#include "io/dates.h"

/* With the unit that it is read into. The last two are sums over a record, or else rates. */
typedef enum Measure {
    MEASURE_SPEED,         /* m/s */
    MEASURE_DIRECTION,     /* degrees, that the wind comes from */
    MEASURE_TEMPERATURE,   /* C */
    MEASURE_PRECIPITATION, /* mm of water, or mm/h */
    MEASURE_SNOWFALL,      /* the same */
    MEASURE_COUNT
} Measure;

/* What the user says of a column. Whatever is NULL is left to the file. */
typedef struct ColumnRequest {
    const char *name; /* "none" for no column */
    const char *unit;
} ColumnRequest;

typedef struct WeatherRequest {
    const char *time;
    DateOrder date_order;
    ColumnRequest columns[MEASURE_COUNT];
} WeatherRequest;

typedef struct WeatherRecord {
    double moment;
    double values[MEASURE_COUNT]; /* NaN in a gap */
    size_t line;
} WeatherRecord;

typedef struct WeatherFile {
    const char *path;
    const char *format;
    WeatherRecord *records; /* at least two, in the order of time */
    size_t count;
    size_t capacity;
    Label columns[MEASURE_COUNT]; /* the name of each that is read, or "" */
    bool is_rate[MEASURE_COUNT];
    double wind_height;   /* m; 0 if the file does not say */
    bool is_typical_year; /* its months come from several years, and have been given one */
    Text warnings;        /* a line each */
} WeatherFile;

/* The format is known by the contents. Free the file whether or not this fails. */
flurry_status weather_file_read(const char *path, const WeatherRequest *request, WeatherFile *file,
                                flurry_error *error);
void weather_file_free(WeatherFile *file);

/* Adds a line to its warnings. */
void weather_file_warn(WeatherFile *file, const char *format, ...) PRINTF_LIKE(2, 3);

/* Its key in weather.columns, and what a sentence calls it. */
const char *measure_key(Measure measure);
const char *measure_title(Measure measure);

#endif
