#include "weather/file/table/places.h"

#include "base/array.h"
#include "io/numbers.h"
#include "weather/file/grid_point.h"
#include "weather/file/table/times.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static size_t find_column(const Spreadsheet *sheet, const char *names) {
    for (size_t column = 0; column < sheet_top(sheet)->count; column++) {
        const char *heading = sheet_heading(sheet, column);
        if (word_is_among(spelling_of(heading, strcspn(heading, "([{")).text, names)) {
            return column;
        }
    }
    return NO_COLUMN;
}

static Coordinates coordinates_of(const Spreadsheet *sheet, const Place *place, const Row *row) {
    Coordinates at;
    return number_parse(table_cell(&sheet->table, row, place->latitude), &at.latitude) &&
                   number_parse(table_cell(&sheet->table, row, place->longitude), &at.longitude)
               ? at
               : (Coordinates){NAN, NAN};
}

bool place_has(const Spreadsheet *sheet, const Place *place, const Row *row) {
    if (!place->row) {
        return true;
    }
    const Coordinates wanted = coordinates_of(sheet, place, place->row);
    const Coordinates at = coordinates_of(sheet, place, row);
    return isnan(at.latitude) ||
           (at.latitude == wanted.latitude && at.longitude == wanted.longitude);
}

static bool has_value(const Spreadsheet *sheet, const Row *row) {
    bool has = false;
    for (const Column *column = sheet->columns; column < sheet->columns + MEASURE_COUNT; column++) {
        double number = 0;
        has |=
            column->present && number_parse(table_cell(&sheet->table, row, column->index), &number);
    }
    return has;
}

/* A station that moves has one record at each time, and all of them count. */
flurry_status place_choose(const Spreadsheet *sheet, const Row *end, Place *place) {
    *place = (Place){NULL, find_column(sheet, "latitude lat"), find_column(sheet, "longitude lon")};
    if (place->latitude == NO_COLUMN || place->longitude == NO_COLUMN) {
        return FLURRY_OK;
    }
    const size_t count = (size_t)(end - sheet->first);
    Coordinates *points = array_new(count, sizeof *points);
    if (!points) {
        return FAIL_MEMORY(sheet->error);
    }
    const Label time = sheet_spell_time(sheet, sheet->first);
    const Place first = {sheet->first, place->latitude, place->longitude};
    bool has_others = false;
    for (size_t index = 0; index < count; index++) {
        const Row *row = sheet->first + index;
        const bool is_then = string_equal(sheet_spell_time(sheet, row).text, time.text);
        points[index] = is_then && has_value(sheet, row) ? coordinates_of(sheet, place, row)
                                                         : (Coordinates){NAN, NAN};
        has_others |= is_then && !place_has(sheet, &first, row);
    }
    size_t chosen = 0;
    const flurry_status status =
        has_others ? grid_point_choose(&sheet->file->point, sheet->request->locator, points, count,
                                       &chosen, sheet->error)
                   : FLURRY_OK;
    free(points);
    place->row = has_others ? sheet->first + chosen : NULL;
    if (status) {
        error_prefix(sheet->error, "%s", sheet->file->path);
    }
    return status;
}
