/* Weather files. docs/weather.md says what is understood. */
#ifndef WEATHER_FILE_WEATHER_FILE_H
#define WEATHER_FILE_WEATHER_FILE_H

#include "io/dates.h"
#include "io/series/coordinates.h"
#include "scene/values.h"
#include "weather/file/units.h"

/* What the user says of a column. Whatever is zero is left to the file. */
typedef struct ColumnRequest {
    Literal name; /* a heading, "none" for no column, or a number from 1 */
    const char *unit;
    Accumulation accumulation;
} ColumnRequest;

/* Finds where the site is, if a file has several points. It leaves NaN if nothing tells. */
typedef struct SiteLocator {
    flurry_status (*locate)(const void *context, Coordinates *site, flurry_error *error);
    const void *context;
} SiteLocator;

typedef struct WeatherRequest {
    Literals time;
    DateOrder date_order;
    ColumnRequest columns[MEASURE_COUNT];
    Literals missing;
    const char *encoding;
    const char *sheet;
    SiteLocator locator;
} WeatherRequest;

/* How a measure's numbers are taken. */
typedef struct ColumnReading {
    MeasureUnit unit;
    Label unit_name;
    double gap; /* a number that stands for none, besides the usual ones; or NaN */
    Accumulation accumulation;
    bool is_settled; /* by the user or the format, so that the numbers need not bear it out */
    bool is_ecmwf;   /* a sum of ERA5 or of ERA5-Land, which look alike and differ */
    Label method;    /* for the user, such as "summed since the last record"; or "" */
} ColumnReading;

/* The point of a grid that was taken. */
typedef struct GridPoint {
    size_t choices; /* 0 if the file has no grid */
    Coordinates place;
    bool has_looked_for_site;
    Coordinates site; /* NaN if it is not known */
} GridPoint;

/* The amounts are rates from its moment until the next record's. */
typedef struct WeatherRecord {
    double moment;
    double values[MEASURE_COUNT]; /* NaN in a gap */
    size_t line;                  /* 0 for one that only carries what fell before the first */
} WeatherRecord;

typedef struct WeatherFile {
    const char *path;
    const char *format;
    WeatherRecord *records; /* at least two, in the order of time */
    size_t count;
    size_t capacity;
    double interval;              /* the usual one between records, s */
    Label columns[MEASURE_COUNT]; /* the name of each that is read, or "" */
    ColumnReading readings[MEASURE_COUNT];
    GridPoint point;
    double wind_height;   /* m; 0 if the file does not say */
    bool is_typical_year; /* its months come from several years, and have been given one */
    bool is_airport;      /* it has special reports between the hourly ones */
    bool is_archive;      /* each of its members may lack some columns */
    bool lacks_lines;     /* so a message cannot name one */
    Text warnings;        /* a line each */
} WeatherFile;

/* The format is known by the contents. Free the file whether or not this fails. */
flurry_status weather_file_read(const char *path, const WeatherRequest *request, WeatherFile *file,
                                flurry_error *error);
void weather_file_free(WeatherFile *file);

static inline bool weather_file_has(const WeatherFile *file, Measure measure) {
    return *file->columns[measure].text;
}

/* What follows the path in a message: ":12", or "". */
Label weather_file_line(const WeatherFile *file, size_t line);

/* Adds a line to its warnings. */
void weather_file_warn(WeatherFile *file, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
