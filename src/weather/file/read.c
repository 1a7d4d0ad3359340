#include "base/array.h"
#include "base/encoding.h"
#include "base/limits.h"
#include "weather/file/formats.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A clock that is put back repeats an hour. */
static const double longest_repeat = SECONDS_PER_HOUR;

static int compare_records(const void *first, const void *second) {
    const WeatherRecord *a = first;
    const WeatherRecord *b = second;
    return a->moment != b->moment ? (a->moment > b->moment) - (a->moment < b->moment)
                                  : (a->line > b->line) - (a->line < b->line);
}

static bool agree(const WeatherRecord *a, const WeatherRecord *b) {
    bool same = true;
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        const double value = a->values[measure];
        same = same && (value == b->values[measure] || (isnan(value) && isnan(b->values[measure])));
    }
    return same;
}

/* Records that share a time must agree, but for one hour in a while: more would be two stations. */
static flurry_status drop_repeats(WeatherFile *file, flurry_error *error) {
    const double usual_while = 30 * SECONDS_PER_DAY;
    double first_clash = -INFINITY;
    size_t kept = 1;
    for (size_t index = 1; index < file->count; index++) {
        const WeatherRecord *record = &file->records[index];
        const WeatherRecord *last = &file->records[kept - 1];
        if (record->moment != last->moment) {
            file->records[kept++] = *record;
        } else if (!agree(record, last) && record->moment > first_clash + usual_while) {
            first_clash = record->moment;
            weather_file_warn(file, "lines %zu and %zu are both of %s; the first is used",
                              last->line, record->line, calendar_label(record->moment).text);
        } else if (!agree(record, last) && (record->moment >= first_clash + longest_repeat ||
                                            file->records[index - 2].moment == record->moment)) {
            return REFUSE_ROW(file, record, error,
                              "%s was given on line %zu already, and it is not the first time to "
                              "come twice. Keep one station's records, each with its time of day",
                              calendar_label(record->moment).text, last->line);
        }
    }
    file->count = kept;
    return FLURRY_OK;
}

static flurry_status put_in_order(WeatherFile *file, flurry_error *error) {
    if (file->count > 1) {
        qsort(file->records, file->count, sizeof *file->records, compare_records);
        TRY(drop_repeats(file, error));
    }
    return file->count > 1 ? FLURRY_OK
                           : FAIL(error, FLURRY_BAD_INPUT,
                                  "%s: it has %s record, and weather needs at least two",
                                  file->path, file->count ? "only one" : "no");
}

/* The text starts with `word` and holds `later_word`, in any case. */
static bool is_marked(const char *text, const char *word, const char *later_word) {
    const Label start = spelling_of(text, strlen(text));
    return strncmp(start.text, word, strlen(word)) == 0 &&
           string_contains_any_case(text, later_word);
}

/* Stops counting past the limit. */
static size_t count_lines(const char *text) {
    size_t count = 0;
    for (; *text && count <= MOST_WEATHER_LINES; count++) {
        text += strcspn(text, "\r\n");
        text += strspn(text, "\r\n");
    }
    return count;
}

static flurry_status read_records(const char *text, const WeatherRequest *request,
                                  WeatherFile *file, flurry_error *error) {
    if (count_lines(text) > MOST_WEATHER_LINES) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "%s: a weather file may have at most %d lines; keep those of the storm",
                    file->path, MOST_WEATHER_LINES);
    }
    if (is_marked(text, "smet1", "")) {
        return smet_read(text, request, file, error);
    }
    if (is_marked(text, "location", "DESIGN CONDITIONS") ||
        string_contains_any_case(text, "DATA PERIODS")) {
        return epw_read(text, request, file, error);
    }
    return csv_read(text, request, file, error);
}

flurry_status weather_file_read(const char *path, const WeatherRequest *request, WeatherFile *file,
                                flurry_error *error) {
    *file = (WeatherFile){.path = path};
    Text text = {0};
    flurry_status status = file_read_text(path, MOST_TEXT_BYTES, &text, error);
    status = status ? status : read_records(text_string(&text), request, file, error);
    text_free(&text);
    return status ? status : put_in_order(file, error);
}

void weather_file_free(WeatherFile *file) {
    free(file->records);
    text_free(&file->warnings);
}
