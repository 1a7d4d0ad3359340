#include "weather/file/binary.h"

#include "base/limits.h"
#include "base/system/forked_call.h"
#include "io/series/series.h"
#include "weather/file/formats.h"
#include "weather/file/grid_point.h"

#include <string.h>

typedef struct Job {
    BinaryFormat format;
    const char *path;
    SiteLocator locator;
    GridPoint point;
} Job;

static flurry_status choose(void *context, const Coordinates *points, size_t count, size_t *chosen,
                            flurry_error *error) {
    Job *job = context;
    return grid_point_choose(&job->point, job->locator, points, count, chosen, error);
}

static flurry_status extract(void *state, Text *output, flurry_error *error) {
    Job *job = state;
    const PointChooser chooser = {choose, job};
    return job->format == BINARY_NETCDF ? netcdf_read_series(job->path, chooser, output, error)
           : job->format == BINARY_GRIB ? grib_read_series(job->path, chooser, output, error)
                                        : workbook_read(job->path, output, error);
}

/* Cuts the text into its sheets. With none that holds weather, the first says what it lacks. */
static flurry_status read_workbook(char *sheets, const WeatherRequest *request, WeatherFile *file,
                                   flurry_error *error) {
    const char *first = "";
    const char *taken = NULL;
    const char *taken_name = NULL;
    Text names = {0};
    for (char *next = sheets ? strchr(sheets, '\f') : NULL; next;) {
        char *name = next + 1;
        char *rows = name + strcspn(name, "\n");
        *rows++ = '\0';
        next = strchr(rows, '\f');
        rows[strcspn(rows, "\f")] = '\0';
        first = *first ? first : rows;
        text_append(&names, "%s\"%s\"", names.length ? ", " : "", name);
        if (request->sheet ? !string_equal_any_case(name, request->sheet)
                           : !csv_has_weather(rows, request)) {
            continue;
        }
        if (taken) {
            weather_file_warn(file,
                              "the sheet \"%s\" is read, but \"%s\" also holds weather; "
                              "weather.sheet chooses",
                              taken_name, name);
            break;
        }
        taken = rows;
        taken_name = name;
    }
    const flurry_status status =
        !taken && request->sheet
            ? FAIL(error, FLURRY_BAD_INPUT, "%s: weather.sheet: there is no \"%s\", but only %s",
                   file->path, request->sheet, text_string(&names))
            : csv_read(taken ? taken : first, request, file, error);
    text_free(&names);
    return status;
}

flurry_status binary_read(BinaryFormat format, const char *path, const WeatherRequest *request,
                          WeatherFile *file, flurry_error *error) {
    static const char *const titles[] = {"NetCDF", "GRIB", "xlsx"};
    TRY(series_prepare(error));
    Job job = {format, path, request->locator, file->point};
    Text text = {0};
    flurry_status status =
        forked_call(extract, &job, sizeof job, LONGEST_WEATHER_READING, &text, error);
    file->point = job.point;
    if (status) {
        error_prefix(error, "%s", file->path);
    } else {
        status = format == BINARY_WORKBOOK ? read_workbook(text.data, request, file, error)
                                           : series_read(text_string(&text), request, file, error);
    }
    file->format = titles[format];
    text_free(&text);
    return status;
}
