#include "weather/file/formats.h"

#include "base/array.h"
#include "base/limits.h"
#include "weather/file/cells.h"

#include <math.h>

bool column_is_declined(const ColumnRequest *request) {
    return request->name.text && string_equal(request->name.text, "none");
}

bool column_is_named(const ColumnRequest *request) {
    return request->name.text ? !column_is_declined(request) : request->name.number > 0;
}

Label column_label(Literal name) {
    return name.text ? label_format("\"%.*s\"", (int)string_fit(name.text, 44), name.text)
                     : label_format("%.0f", name.number);
}

flurry_status columns_take_fixed(const FixedColumn fixed[MEASURE_COUNT],
                                 const WeatherRequest *request, WeatherFile *file,
                                 Column columns[MEASURE_COUNT], flurry_error *error) {
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        const ColumnRequest *asked = &request->columns[measure];
        const FixedColumn *field = &fixed[measure];
        if (asked->unit || asked->accumulation || column_is_named(asked)) {
            return FAIL(error, FLURRY_BAD_INPUT,
                        "%s: the columns and units of %s are fixed, so weather.columns.%s can only "
                        "be \"none\"",
                        file->path, file->format, measures[measure].key);
        }
        Column *column = &columns[measure];
        *column = (Column){0};
        if (field->name && !column_is_declined(asked)) {
            column->index = field->index;
            column->name = label_format("%s", field->name);
            column->reading = (ColumnReading){.unit_name = label_format("%s", field->unit),
                                              .gap = field->gap,
                                              .accumulation = ACCUMULATION_FOLLOWING,
                                              .is_settled = true};
            column->present = unit_find(measure, field->unit, &column->reading.unit);
        }
    }
    return weather_file_declare(file, columns, error);
}

flurry_status weather_file_declare(WeatherFile *file, const Column columns[MEASURE_COUNT],
                                   flurry_error *error) {
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        const Column *column = &columns[measure];
        if (!column->present) {
            continue;
        }
        if (weather_file_has(file, measure) &&
            !string_equal(file->columns[measure].text, column->name.text)) {
            return FAIL(error, FLURRY_BAD_INPUT,
                        "%s: its %s is \"%s\", but another member's is \"%s\"; name one as "
                        "weather.columns.%s",
                        file->path, measures[measure].title, column->name.text,
                        file->columns[measure].text, measures[measure].key);
        }
        file->columns[measure] = column->name;
        file->readings[measure] = column->reading;
    }
    return FLURRY_OK;
}

static flurry_status read_value(const WeatherFile *file, const WeatherRequest *request,
                                Measure measure, const Column *column, const char *cell,
                                WeatherRecord *record, flurry_error *error) {
    const MeasureSpec *spec = &measures[measure];
    double *value = &record->values[measure];
    const CellFault fault = cell_read(measure, cell, &column->reading, &request->missing, value);
    if (fault == CELL_SOUND) {
        return FLURRY_OK;
    }
    if (spec->is_optional && !column_is_named(&request->columns[measure])) {
        *value = NAN;
        return FLURRY_OK;
    }
    const Label when = file->lacks_lines
                           ? label_format(" at %s", calendar_label(record->moment).text)
                           : (Label){0};
    if (fault == CELL_NOT_A_NUMBER) {
        return REFUSE_ROW(file, record, error,
                          "%s%s: \"%.40s\" is not a number; if it marks a gap, list it in "
                          "weather.missing",
                          column->name.text, when.text, cell);
    }
    return REFUSE_ROW(file, record, error,
                      "%s%s: %.40s would be a %s of %.6g %s, which cannot be. If it marks a gap, "
                      "list it in weather.missing; if the unit is wrong, give "
                      "weather.columns.%s.unit%s",
                      column->name.text, when.text, cell, spec->title, *value, unit_usual(measure),
                      spec->key,
                      column->reading.unit.is_sum ? "; if it is a total, its accumulation" : "");
}

flurry_status weather_file_add(WeatherFile *file, const WeatherRequest *request, const Table *table,
                               const Row *row, const Column columns[MEASURE_COUNT], double moment,
                               flurry_error *error) {
    WeatherRecord record = {.moment = moment, .line = row->line};
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        const Column *column = &columns[measure];
        record.values[measure] = NAN;
        if (column->present) {
            TRY(read_value(file, request, measure, column, table_cell(table, row, column->index),
                           &record, error));
        }
    }
    if (file->count == MOST_WEATHER_LINES) {
        return FAIL(error, FLURRY_BAD_INPUT, "%s: weather may have at most %d records in all",
                    file->path, MOST_WEATHER_LINES);
    }
    if (!ARRAY_RESERVE(file->records, file->capacity, file->count + 1)) {
        return FAIL_MEMORY(error);
    }
    file->records[file->count++] = record;
    return FLURRY_OK;
}
