#include "weather/file/formats.h"
#include "base/array.h"
#include "base/limits.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void weather_file_warn(WeatherFile *file, const char *format, ...) {
    char cause[sizeof(flurry_error)];
    FORMAT_INTO(cause, format);
    text_append(&file->warnings, "%s: %s\n", file->path, cause);
}

bool column_is_declined(const ColumnRequest *request) {
    return request->name && string_equal(request->name, "none");
}

flurry_status weather_file_add(WeatherFile *file, const Table *table, const Row *row,
                               const Column columns[MEASURE_COUNT], double moment,
                               flurry_error *error) {
    WeatherRecord record = {.moment = moment, .line = row->line};
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        const Column *column = &columns[measure];
        const char *cell = column->present ? table_cell(table, row, column->index) : "";
        const CellFault fault =
            cell_read(measure, cell, &column->unit, column->gap, &record.values[measure]);
        if (fault == CELL_NOT_A_NUMBER) {
            return REFUSE_ROW(file, row, error, "%s: \"%.40s\" is not a number; leave a gap empty",
                              file->columns[measure].text, cell);
        }
        if (fault == CELL_IMPOSSIBLE) {
            return REFUSE_ROW(file, row, error,
                              "%s: %.40s would be a %s of %.6g %s, which cannot be. If the unit is "
                              "wrong, give weather.columns.%s.unit; leave a gap empty",
                              file->columns[measure].text, cell, measure_title(measure),
                              record.values[measure], unit_own(measure), measure_key(measure));
        }
        file->is_rate[measure] = column->unit.is_rate;
    }
    if (!ARRAY_RESERVE(file->records, file->capacity, file->count + 1)) {
        return FAIL_MEMORY(error);
    }
    file->records[file->count++] = record;
    return FLURRY_OK;
}
