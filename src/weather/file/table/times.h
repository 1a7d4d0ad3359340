/* The times of a table's records. */
#ifndef WEATHER_FILE_TABLE_TIMES_H
#define WEATHER_FILE_TABLE_TIMES_H

#include "weather/file/table/spreadsheet.h"

static inline const char *sheet_time_cell(const Spreadsheet *sheet, const Row *row, TimePart part) {
    return table_cell(&sheet->table, row, sheet->times[part]);
}

static inline bool sheet_has(const Spreadsheet *sheet, TimePart part) {
    return sheet->times[part] != NO_COLUMN;
}

/* NaN unless it is one that a part of a date could be. */
double time_part_number(const char *cell);

/* time_columns.c: given a header, finds the columns of time and the first record. */
bool sheet_find_times(Spreadsheet *sheet);

/* time_columns.c: finds those columns, if that row is a record. */
bool sheet_find_times_in(Spreadsheet *sheet, const Row *record);

bool sheet_read_time(const Spreadsheet *sheet, const Row *row, DateOrder order, Stamp *stamp);

/* The row's time, as it is written or as its parts make it up. */
Label sheet_spell_time(const Spreadsheet *sheet, const Row *row);

/* The records have months and days, but no year. */
bool sheet_lacks_year(const Spreadsheet *sheet);

/* date_order.c: whether day or month comes first, by all of the records up to `end`. */
flurry_status sheet_find_order(const Spreadsheet *sheet, const Row *end, DateOrder *order);

#endif
