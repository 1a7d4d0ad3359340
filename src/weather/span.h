/* From a weather file's records to the samples of a run. */
#ifndef WEATHER_SPAN_H
#define WEATHER_SPAN_H

#include "weather/weather.h"

typedef struct Span {
    double start; /* moments */
    double end;
    double interval; /* the usual one between records, s */
    size_t first;    /* the record in force at the start */
    size_t count;    /* of those in force at some time */
} Span;

/* A record stands for the time from its own until the next. */
flurry_status span_choose(const Scene *scene, WeatherFile *file, Span *span, flurry_error *error);

/* Those of the file itself. */
size_t span_count_records(const Span *span, const WeatherFile *file);

/* Bridges the gaps in the file's values, with a warning for those in the span. A column with
 * nothing in the span loses its name. */
void span_fill_gaps(const Span *span, WeatherFile *file);

/* Fills span->count + 1 samples from a file without gaps. */
void span_sample(const Span *span, const WeatherFile *file, const Settings *settings,
                 WeatherSample *samples);

#endif
