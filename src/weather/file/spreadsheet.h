/* A CSV file of weather, as it is being understood. */
#ifndef WEATHER_FILE_SPREADSHEET_H
#define WEATHER_FILE_SPREADSHEET_H

#include "weather/file/formats.h"
#include "weather/file/headings.h"

#include <stdint.h>

#define NO_COLUMN SIZE_MAX

typedef struct Spreadsheet {
    const WeatherRequest *request;
    WeatherFile *file;
    flurry_error *error;
    Table table;
    const Row *header;
    const Row *first;         /* record; any rows between it and the header may hold units */
    size_t times[PART_COUNT]; /* the column of each, or NO_COLUMN */
    Column columns[MEASURE_COUNT];
} Spreadsheet;

/* times.c: given a header, finds the columns of time and the first record. */
bool sheet_find_times(Spreadsheet *sheet);
bool sheet_read_time(const Spreadsheet *sheet, const Row *row, DateOrder order, Stamp *stamp);

/* The row's time as it is written. */
Label sheet_spell_time(const Spreadsheet *sheet, const Row *row);

/* times.c: whether day or month comes first, by all of the records up to `end`. */
flurry_status sheet_find_order(const Spreadsheet *sheet, const Row *end, DateOrder *order);

/* columns.c: how many of the measures the header names; and the choice of their columns. */
int sheet_count_measures(const Spreadsheet *sheet);
flurry_status sheet_choose_columns(Spreadsheet *sheet);

/* Fails with the cause, and a list of the header's columns. */
flurry_status sheet_refuse_header(const Spreadsheet *sheet, const char *format, ...)
    PRINTF_LIKE(2, 3);

#endif
