/* Finds a weather file's format, and takes its records through their stages. */
#include "base/encoding.h"
#include "base/file.h"
#include "base/limits.h"
#include "io/series/series.h"
#include "io/series/zip.h"
#include "weather/file/amounts.h"
#include "weather/file/binary.h"
#include "weather/file/cells.h"
#include "weather/file/derived.h"
#include "weather/file/formats.h"
#include "weather/file/grid_point.h"
#include "weather/file/records.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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

static flurry_status read_format(const char *text, const WeatherRequest *request, WeatherFile *file,
                                 flurry_error *error) {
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
    return tmy2_is_format(text) ? tmy2_read(text, request, file, error)
                                : csv_read(text, request, file, error);
}

static flurry_status read_text(const char *path, const WeatherRequest *request, WeatherFile *file,
                               flurry_error *error) {
    Text bytes = {0};
    Text text = {0};
    flurry_status status = file_read(path, MOST_TEXT_BYTES, &bytes, error);
    if (!status && (status = text_decode(request->encoding, file->path, bytes.data, bytes.length,
                                         &text, error))) {
        const flurry_error cause = error ? *error : (flurry_error){0};
        error_set(error, "%s; see weather.encoding", cause.message);
    }
    text_free(&bytes);
    status = status ? status : read_format(text_string(&text), request, file, error);
    text_free(&text);
    return status;
}

typedef struct Archive {
    const WeatherRequest *request;
    WeatherFile *file;
} Archive;

static flurry_status read_bytes(const char *path, const WeatherRequest *request, WeatherFile *file,
                                flurry_error *error);

/* Notes, licences and pictures come with some downloads. */
static flurry_status read_member(void *context, const char *name, const char *path,
                                 flurry_error *error) {
    const Archive *archive = context;
    WeatherFile *file = archive->file;
    Label extension = label_format("%s", path_extension(name));
    if (!word_is_among(string_to_lower(extension.text),
                       "csv nc nc4 grib grib2 grb grb2 epw smet dat")) {
        return FLURRY_OK;
    }
    const char *own = file->path;
    const Label member = label_format("%s", path_name(name));
    char *both = string_format("%s (%s)", own, member.text);
    if (!both) {
        return FAIL_MEMORY(error);
    }
    file->path = both;
    file->lacks_lines = false;
    const flurry_status status = read_bytes(path, archive->request, file, error);
    file->path = own;
    file->lacks_lines = true;
    free(both);
    return status;
}

static flurry_status read_workbook(void *context, const char *name, const char *path,
                                   flurry_error *error) {
    const Archive *archive = context;
    (void)name;
    return binary_read(BINARY_WORKBOOK, path, archive->request, archive->file, error);
}

static flurry_status read_zip(const char *path, const WeatherRequest *request, WeatherFile *file,
                              flurry_error *error) {
    ZipContents contents;
    if (file->is_archive) {
        return FAIL(error, FLURRY_BAD_INPUT, "%s: this is an archive within one; unpack it",
                    file->path);
    }
    TRY(zip_survey(path, &contents, error));
    const double most = contents.is_workbook ? MOST_TEXT_BYTES : MOST_DATA_BYTES;
    if (contents.bytes > most || contents.members > MOST_ARCHIVE_MEMBERS) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "%s: it unpacks to %s in %zu files, but may have at most %s in %d", path,
                    label_bytes(contents.bytes).text, contents.members, label_bytes(most).text,
                    MOST_ARCHIVE_MEMBERS);
    }
    if (contents.is_workbook) {
        return zip_visit_copy(path, WORKBOOK_STYLES, read_workbook, &(Archive){request, file},
                              error);
    }
    file->is_archive = true;
    TRY(zip_visit(path, read_member, &(Archive){request, file}, error));
    return file->format ? FLURRY_OK
                        : FAIL(error, FLURRY_BAD_INPUT,
                               "%s: this archive has no file named .csv, .dat, .epw, .smet, .nc or "
                               ".grib; unpack it, or save a spreadsheet as .xlsx",
                               path);
}

static bool starts_with(const char *bytes, const char *signature) {
    return strncmp(bytes, signature, strlen(signature)) == 0;
}

static flurry_status read_bytes(const char *path, const WeatherRequest *request, WeatherFile *file,
                                flurry_error *error) {
    char start[9] = {0};
    TRY(file_check_readable(path, error));
    file_peek(path, start, sizeof start);
    const bool is_grib = starts_with(start, "GRIB") && (start[7] == 1 || start[7] == 2);
    if (is_grib || starts_with(start, "\x89HDF") ||
        (starts_with(start, "CDF") && start[3] >= 1 && start[3] <= 5)) {
        TRY(file_check_size(path, MOST_DATA_BYTES, error));
        return binary_read(is_grib ? BINARY_GRIB : BINARY_NETCDF, path, request, file, error);
    }
    if (starts_with(start, "\xD0\xCF\x11\xE0")) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "%s: this is an old or a locked workbook; save it as .xlsx with no password",
                    file->path);
    }
    return starts_with(start, "PK\3\4") ? read_zip(path, request, file, error)
                                        : read_text(path, request, file, error);
}

/* The members of an archive have chosen their columns apart. */
static flurry_status check_members(WeatherFile *file, const WeatherRequest *request,
                                   flurry_error *error) {
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        const ColumnRequest *asked = &request->columns[measure];
        if (column_is_named(asked) && !weather_file_has(file, measure)) {
            return FAIL(error, FLURRY_BAD_INPUT,
                        "%s: weather.columns.%s: no member has a column %s", file->path,
                        measures[measure].key, column_label(asked->name).text);
        }
    }
    if (weather_file_has(file, MEASURE_PRECIPITATION)) {
        file->columns[MEASURE_SNOWFALL] = (Label){0};
    }
    const bool has_wind =
        weather_file_has(file, MEASURE_SPEED) ||
        (weather_file_has(file, MEASURE_EASTWARD) && weather_file_has(file, MEASURE_NORTHWARD));
    return has_wind || column_is_declined(&request->columns[MEASURE_SPEED])
               ? FLURRY_OK
               : FAIL(error, FLURRY_BAD_INPUT,
                      "%s: no member has a column that is known to be the wind speed, or its two "
                      "components; see weather.columns",
                      file->path);
}

flurry_status weather_file_read(const char *path, const WeatherRequest *request, WeatherFile *file,
                                flurry_error *error) {
    *file = (WeatherFile){.path = path};
    TRY(units_load(error));
    TRY(read_bytes(path, request, file, error));
    TRY(file->is_archive ? check_members(file, request, error) : FLURRY_OK);
    grid_point_warn(file);
    TRY(records_put_in_order(file, error));
    if (!request->missing.given) {
        cells_drop_lone_nines(file);
    }
    TRY(amounts_to_rates(file, error));
    derive_measures(file, request);
    return FLURRY_OK;
}
