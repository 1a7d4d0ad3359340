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
    {MEASURE_HUMIDITY, "RH", "1"},
    {MEASURE_DEW_POINT, "TD", "K"},
    {MEASURE_SHORTWAVE, "ISWR", "W/m2"},
    {MEASURE_LONGWAVE, "ILWR", "W/m2"},
    {MEASURE_COUNT, NULL, NULL},
};

typedef struct Smet {
    Table table;
    const Row *data; /* the line [DATA] */
    const Row *fields;
    const WeatherRequest *request;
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

/* A sum is that of the time step before its record. */
static flurry_status take_field(const Smet *smet, Measure measure, const char *unit,
                                Column *column) {
    const Accumulation told = smet->request->columns[measure].accumulation;
    ColumnReading *reading = &column->reading;
    Conversion *conversion = &reading->unit.conversion;
    double factor = 1;
    double offset = 0;
    *reading =
        (ColumnReading){.unit_name = label_format("%s", unit), .gap = NAN, .is_settled = told};
    if (!unit_find(measure, unit, &reading->unit)) {
        return FAIL(smet->error, FLURRY_BAD_INPUT,
                    "%s: weather.columns.%s.unit: \"%s\" is not a unit such as %s",
                    smet->file->path, measures[measure].key, unit, unit_examples(measure));
    }
    reading->accumulation = told                   ? told
                            : reading->unit.is_sum ? ACCUMULATION_PRECEDING
                                                   : ACCUMULATION_FOLLOWING;
    TRY(read_key(smet, "nodata", 0, &reading->gap));
    TRY(read_key(smet, "units_multiplier", column->index, &factor));
    TRY(read_key(smet, "units_offset", column->index, &offset));
    conversion->offset += offset * conversion->factor;
    conversion->factor *= factor;
    column->name = label_format("%s", table_cell(&smet->table, smet->fields, column->index + 1));
    return FLURRY_OK;
}

static bool find_named(const Smet *smet, Literal name, size_t *index) {
    *index = name.text ? 0 : (size_t)name.number - 1;
    return name.text ? find_field(smet, name.text, index) : *index + 1 < smet->fields->count;
}

static flurry_status choose_column(const Smet *smet, Measure measure, Column *column) {
    const ColumnRequest *asked = &smet->request->columns[measure];
    const bool is_named = column_is_named(asked);
    const Dimension dimension = measures[measure].dimension;
    const char *unit = dimension == DIMENSION_TEMPERATURE ? "K"
                       : dimension == DIMENSION_SHARE     ? "1"
                                                          : unit_usual(measure);
    if (column_is_declined(asked)) {
        return FLURRY_OK;
    }
    column->present = is_named && find_named(smet, asked->name, &column->index);
    for (int known = 0; known_fields[known].name; known++) {
        size_t index = 0;
        if (known_fields[known].measure == measure &&
            find_field(smet, known_fields[known].name, &index) &&
            (is_named ? column->present && index == column->index : !column->present)) {
            *column = (Column){.present = true, .index = index};
            unit = known_fields[known].unit;
        }
    }
    if (column->present) {
        return take_field(smet, measure, asked->unit ? asked->unit : unit, column);
    }
    const bool has_components = column_is_named(&smet->request->columns[MEASURE_EASTWARD]);
    return !is_named && (measure != MEASURE_SPEED || has_components)
               ? FLURRY_OK
               : REFUSE_ROW(smet->file, smet->fields, smet->error,
                            "there is no field %s; name one as weather.columns.%s",
                            is_named ? column_label(asked->name).text : "\"VW\"",
                            measures[measure].key);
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
        TRY(weather_file_add(smet->file, smet->request, table, row, columns, moment, smet->error));
    }
    return FLURRY_OK;
}

static flurry_status read_table(Smet *smet) {
    smet->data = smet->table.rows + smet->table.count;
    smet->data = find_key(smet, "[DATA]");
    smet->fields = smet->data ? find_key(smet, "fields") : NULL;
    if (!smet->fields) {
        return FAIL(smet->error, FLURRY_BAD_INPUT, "%s: this SMET file has no line %s",
                    smet->file->path, smet->data ? "fields = ..." : "[DATA]; is it cut short?");
    }
    Column columns[MEASURE_COUNT] = {0};
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        TRY(choose_column(smet, measure, &columns[measure]));
    }
    TRY(weather_file_declare(smet->file, columns, smet->error));
    return read_rows(smet, columns);
}

flurry_status smet_read(const char *text, const WeatherRequest *request, WeatherFile *file,
                        flurry_error *error) {
    Smet smet = {.request = request, .file = file, .error = error};
    file->format = "SMET";
    char *stripped = string_format("%s", text);
    if (stripped) {
        strip(stripped);
    }
    const flurry_status status = stripped && table_split(&smet.table, stripped, ' ', SIZE_MAX)
                                     ? read_table(&smet)
                                     : FAIL_MEMORY(error);
    table_free(&smet.table);
    free(stripped);
    return status;
}
