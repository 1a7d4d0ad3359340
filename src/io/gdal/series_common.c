#include "io/gdal/series_common.h"

#include "base/calendar.h"
#include "base/limits.h"
#include "base/path.h"
#include "io/table.h"

#include <math.h>
#include <stdlib.h>

flurry_status series_prepare(flurry_error *error) {
    Gdal gdal;
    TRY(gdal_begin(&gdal, error));
    gdal_end(&gdal);
    return FLURRY_OK;
}

flurry_status gdal_refuse_damaged(const Gdal *gdal, flurry_error *error) {
    const char *cause = gdal->CPLGetLastErrorMsg();
    return FAIL(error, FLURRY_BAD_INPUT, "the file is cut short or damaged%s%.200s",
                *cause ? ": " : "", cause);
}

flurry_status gdal_open_alone(const Gdal *gdal, const char *path, unsigned kind, const char *driver,
                              GDALDatasetH *dataset, flurry_error *error) {
    TRY(gdal_check_local(path, error));
    gdal->CPLSetThreadLocalConfigOption("GDAL_PAM_ENABLED", "NO");
    char *name = string_format(string_equal(driver, "XLSX") ? "XLSX:%s" : "%s", path);
    if (!name) {
        return FAIL_MEMORY(error);
    }
    *dataset = gdal->GDALOpenEx(name, kind, (const char *const[]){driver, NULL},
                                (const char *const[]){"@USE_IDX=NO", NULL},
                                (const char *const[]){path_name(path), NULL});
    free(name);
    return *dataset ? FLURRY_OK : gdal_refuse_damaged(gdal, error);
}

flurry_status series_check_points(double count, flurry_error *error) {
    return count >= 1 && count <= MOST_WEATHER_POINTS
               ? FLURRY_OK
               : FAIL(error, FLURRY_BAD_INPUT,
                      "its grid has %.0f points, and may have from 1 to %d; download the site's "
                      "surroundings only",
                      count, MOST_WEATHER_POINTS);
}

flurry_status series_check_size(double rows, double columns, flurry_error *error) {
    return rows <= MOST_WEATHER_LINES && rows * columns <= MOST_WEATHER_VALUES
               ? FLURRY_OK
               : FAIL(error, FLURRY_BAD_INPUT,
                      "it has %.0f records of %.0f variables, but may have at most %d records and "
                      "%d values at a point; keep those of the storm",
                      rows, columns, MOST_WEATHER_LINES, MOST_WEATHER_VALUES);
}

bool series_append_time(Text *table, double moment) {
    const double rounded = round(moment);
    if (!(rounded >= calendar_moment((Date){1, 1, 1, 0}) &&
          rounded < calendar_moment((Date){9999, 12, 31, 0}))) {
        return false;
    }
    text_append(table, "\n%s:%02d", calendar_label(rounded).text,
                (int)calendar_date(rounded).seconds % SECONDS_PER_MINUTE);
    return true;
}

void series_append_text(Text *table, const char *text) {
    text_append_bytes(table, "\t", 1);
    table_append_cell(table, text ? text : "");
}

void series_append_number(Text *table, double number) {
    text_append(table, isfinite(number) ? "\t%.9g" : "\t", number);
}
