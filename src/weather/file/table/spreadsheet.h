/* A table of weather, as it is being understood. */
#ifndef WEATHER_FILE_TABLE_SPREADSHEET_H
#define WEATHER_FILE_TABLE_SPREADSHEET_H

#include "weather/file/formats.h"
#include "weather/file/table/headings.h"

#include <stdint.h>

#define NO_COLUMN SIZE_MAX

/* Tables that keep to rules of their own. */
typedef enum Dialect {
    DIALECT_PLAIN,
    DIALECT_TOA5,  /* Campbell's loggers: names, units, and then how each was processed */
    DIALECT_TMY3,  /* a record is named for the end of its hour */
    DIALECT_SERIES /* of io/series/series.h */
} Dialect;

typedef struct Spreadsheet {
    const WeatherRequest *request;
    WeatherFile *file;
    flurry_error *error;
    Table table;
    Dialect dialect;
    const Row *header;        /* NULL if there is none */
    const Row *first;         /* record; any rows between it and the header may hold units */
    size_t times[PART_COUNT]; /* the column of each, or NO_COLUMN */
    HourForm hour_form;
    Column columns[MEASURE_COUNT];
} Spreadsheet;

static inline const Row *sheet_end(const Spreadsheet *sheet) {
    return sheet->table.rows + sheet->table.count;
}

/* The row that names the columns or, failing that, counts them. */
static inline const Row *sheet_top(const Spreadsheet *sheet) {
    return sheet->header ? sheet->header : sheet->first;
}

static inline const char *sheet_heading(const Spreadsheet *sheet, size_t column) {
    return sheet->header ? table_cell(&sheet->table, sheet->header, column) : "";
}

/* layout.c: splits the text at its separator, and finds its header, its dialect and its times. */
flurry_status sheet_lay_out(Spreadsheet *sheet, const char *text);

/* columns.c: how many of the main measures the header names; and the choice of all their columns.
 */
int sheet_count_measures(const Spreadsheet *sheet);
bool sheet_names_wind(const Spreadsheet *sheet);
flurry_status sheet_choose_columns(Spreadsheet *sheet);

/* readings.c: the unit and the accumulation of a column that has been chosen. If it `may_drop` the
 * column, an unknown unit does that. */
flurry_status sheet_take_reading(Spreadsheet *sheet, Measure measure, const Heading *heading,
                                 bool may_drop);

/* Fails with the cause, and a list of the header's columns. */
flurry_status sheet_refuse_header(const Spreadsheet *sheet, const char *format, ...)
    PRINTF_LIKE(2, 3);

#endif
