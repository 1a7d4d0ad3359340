/* MeteoIO's station files: lines of key = value, and then rows of numbers in SI units. */
#include "weather/file/formats.h"

#include "io/numbers.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const double julian_1970 = 2440587.5;

/* A measure's fields, the better first. */
static const struct {
    Measure measure;
    const char *name;
    const char *unit;
} known_fields[] = {
    {MEASURE_SPEED, "VW", "m/s"},
    {MEASURE_DIRECTION, "DW", "deg"},
    {MEASURE_TEMPERATURE, "TA", "K"},
    {MEASURE_PRECIPITATION, "PSUM", "mm"},
    {MEASURE_PRECIPITATION, "PINT", "mm/h"},
    {MEASURE_COUNT, NULL, NULL},
};

typedef struct Smet {
    Table table;
    const Row *data; /* the line [DATA] */
    const Row *fields;
    WeatherFile *file;
    flurry_error *error;
} Smet;

/* Comments go, and an equals sign becomes a blank. */
static void strip(char *text) {
    for (char *at = text; *at; at++) {
        const size_t length = *at == '#' || *at == ';' ? strcspn(at, "\r\n") : *at == '=';
        memset(at, ' ', length);
    }
}

static const Row *find_key(const Smet *smet, const char *key) {
    for (const Row *row = smet->table.rows; row < smet->data; row++) {
        if (string_equal_any_case(table_cell(&smet->table, row, 0), key)) {
            return row;
        }
    }
    return NULL;
}

/* Leaves `number` as it is if the header lacks the key. */
static flurry_status read_key(const Smet *smet, const char *key, size_t index, double *number) {
    const Row *row = find_key(smet, key);
    return !row || number_parse(table_cell(&smet->table, row, 1 + index), number)
               ? FLURRY_OK
               : REFUSE_ROW(smet->file, row, smet->error, "%s needs a number in place %zu", key,
                            index + 1);
}

static bool find_field(const Smet *smet, const char *name, size_t *index) {
    for (*index = 0; *index + 1 < smet->fields->count; ++*index) {
        if (string_equal_any_case(table_cell(&smet->table, smet->fields, *index + 1), name)) {
            return true;
        }
    }
    return false;
}

static flurry_status take_field(const Smet *smet, Measure measure, const char *unit,
                                Column *column) {
    double factor = 1;
    double offset = 0;
    if (!unit_find(measure, unit, &column->unit)) {
        return FAIL(smet->error, FLURRY_BAD_INPUT,
                    "%s: weather.columns.%s.unit: \"%s\" is not one of %s", smet->file->path,
                    measure_key(measure), unit, unit_choices(measure));
    }
    column->gap = NAN;
    TRY(read_key(smet, "nodata", 0, &column->gap));
    TRY(read_key(smet, "units_multiplier", column->index, &factor));
    TRY(read_key(smet, "units_offset", column->index, &offset));
    column->unit.offset += offset * column->unit.factor;
    column->unit.factor *= factor;
    smet->file->columns[measure] =
        label_format("%s", table_cell(&smet->table, smet->fields, column->index + 1));
    return FLURRY_OK;
}

static flurry_status choose_column(const Smet *smet, Measure measure, const ColumnRequest *asked,
                                   Column *column) {
    const char *unit = measure == MEASURE_TEMPERATURE ? "K" : unit_own(measure);
    column->present = asked->name && find_field(smet, asked->name, &column->index);
    for (int known = 0; known_fields[known].name; known++) {
        const char *name = known_fields[known].name;
        if (known_fields[known].measure == measure &&
            (asked->name ? string_equal_any_case(asked->name, name)
                         : !column->present && find_field(smet, name, &column->index))) {
            column->present = column->present || !asked->name;
            unit = known_fields[known].unit;
        }
    }
    if (column->present) {
        return take_field(smet, measure, asked->unit ? asked->unit : unit, column);
    }
    return column_is_declined(asked) || (!asked->name && measure != MEASURE_SPEED)
               ? FLURRY_OK
               : REFUSE_ROW(smet->file, smet->fields, smet->error,
                            "there is no field \"%s\"; name one as weather.columns.%s",
                            asked->name ? asked->name : "VW", measure_key(measure));
}

static flurry_status read_rows(const Smet *smet, const Column columns[MEASURE_COUNT]) {
    const Table *table = &smet->table;
    size_t time = 0;
    const bool is_julian = !find_field(smet, "timestamp", &time);
    if (is_julian && !find_field(smet, "julian", &time)) {
        return REFUSE_ROW(smet->file, smet->fields, smet->error, "there is no field \"%s\"",
                          "timestamp");
    }
    for (const Row *row = smet->data + 1; row < table->rows + table->count; row++) {
        if (row->count != smet->fields->count - 1) {
            return REFUSE_ROW(smet->file, row, smet->error,
                              "this record has %zu values, but the header names %zu fields",
                              row->count, smet->fields->count - 1);
        }
        const char *cell = table_cell(table, row, time);
        Stamp stamp = {0};
        if (is_julian ? !number_parse(cell, &stamp.moment) || fabs(stamp.moment - julian_1970) > 1e5
                      : !date_parse(cell, DATES_UNTOLD, &stamp) || stamp.hangs_on_order) {
            return REFUSE_ROW(smet->file, row, smet->error,
                              "\"%.40s\" is not a time such as 2023-02-21T17:00", cell);
        }
        const double moment =
            is_julian ? round((stamp.moment - julian_1970) * SECONDS_PER_DAY) : stamp.moment;
        TRY(weather_file_add(smet->file, table, row, columns, moment, smet->error));
    }
    return FLURRY_OK;
}

static flurry_status read_table(Smet *smet, const WeatherRequest *request) {
    smet->data = smet->table.rows + smet->table.count;
    smet->data = find_key(smet, "[DATA]");
    smet->fields = smet->data ? find_key(smet, "fields") : NULL;
    if (!smet->fields) {
        return FAIL(smet->error, FLURRY_BAD_INPUT, "%s: this SMET file has no line %s",
                    smet->file->path, smet->data ? "fields = ..." : "[DATA]; is it cut short?");
    }
    Column columns[MEASURE_COUNT] = {0};
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        TRY(choose_column(smet, measure, &request->columns[measure], &columns[measure]));
    }
    return read_rows(smet, columns);
}

flurry_status smet_read(const char *text, const WeatherRequest *request, WeatherFile *file,
                        flurry_error *error) {
    Smet smet = {.file = file, .error = error};
    file->format = "SMET";
    char *stripped = string_format("%s", text);
    if (stripped) {
        strip(stripped);
    }
    const flurry_status status = stripped && table_split(&smet.table, stripped, ' ', SIZE_MAX)
                                     ? read_table(&smet, request)
                                     : FAIL_MEMORY(error);
    table_free(&smet.table);
    free(stripped);
    return status;
}
