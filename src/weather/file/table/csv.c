/* Weather in a table: its records, among remarks, totals and repeated headers. */
#include "weather/file/table/places.h"
#include "weather/file/table/times.h"

#include "io/numbers.h"
#include "io/series/series.h"

#include <ctype.h>
#include <string.h>

static size_t time_column(const Spreadsheet *sheet) {
    size_t column = NO_COLUMN;
    for (TimePart part = 0; part < PART_COUNT; part++) {
        column = sheet->times[part] < column ? sheet->times[part] : column;
    }
    return column;
}

static bool same_cell(const Spreadsheet *sheet, const Row *a, const Row *b, size_t column) {
    return string_equal(table_cell(&sheet->table, a, column), table_cell(&sheet->table, b, column));
}

/* The header again, or its units, as where files have been joined. */
static bool repeats_header(const Spreadsheet *sheet, const Row *row) {
    for (const Row *above = sheet->table.rows; above < sheet->first; above++) {
        size_t column = 0;
        while (above != row && column < above->count && same_cell(sheet, row, above, column)) {
            column++;
        }
        if (column == above->count) {
            return true;
        }
    }
    return false;
}

/* A record has something like a date, or like a number where the first measure should be. A remark,
 * a footer or a row of totals starts with a word instead. */
static bool is_record(const Spreadsheet *sheet, const Row *row) {
    const Label time = sheet_spell_time(sheet, row);
    if (*table_cell(&sheet->table, row, 0) == '#' || repeats_header(sheet, row)) {
        return false;
    }
    const bool has_more = table_width(&sheet->table, row) > time_column(sheet) + 1;
    return is_date(time.text) ||
           (isdigit((unsigned char)*time.text) && (has_more || !strchr(time.text, ' ')));
}

/* After the last record, or at the header of another table. */
static const Row *find_end(const Spreadsheet *sheet) {
    const Row *end = sheet->first;
    for (const Row *row = end; row < sheet_end(sheet); row++) {
        if (sheet->header && same_cell(sheet, row, sheet->header, time_column(sheet)) &&
            *table_cell(&sheet->table, row, time_column(sheet)) && !repeats_header(sheet, row)) {
            break;
        }
        end = is_record(sheet, row) ? row + 1 : end;
    }
    return end;
}

static flurry_status check_width(const Spreadsheet *sheet, const Row *row) {
    const Row *top = sheet_top(sheet);
    const size_t width = table_width(&sheet->table, row);
    if (width > top->count) {
        return REFUSE_ROW(sheet->file, row, sheet->error,
                          "this row has %zu values, but the %s on line %zu has %zu. Between "
                          "commas, a decimal comma needs quotes",
                          width, sheet->header ? "header" : "first", top->line, top->count);
    }
    return (row->is_ended && sheet->header) || row->count >= table_width(&sheet->table, top)
               ? FLURRY_OK
               : REFUSE_ROW(sheet->file, row, sheet->error,
                            "the file is cut short: %s row has %zu of %zu values",
                            row->is_ended ? "this" : "its last", row->count, top->count);
}

/* Among the records, only a row with no number in their columns may go unread. */
static bool is_remark(const Spreadsheet *sheet, const Row *row) {
    bool has_number = false;
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        const Column *column = &sheet->columns[measure];
        double number = 0;
        has_number |=
            column->present && number_parse(table_cell(&sheet->table, row, column->index), &number);
    }
    return !is_record(sheet, row) &&
           (!has_number || repeats_header(sheet, row) || *table_cell(&sheet->table, row, 0) == '#');
}

/* Above the first record. Without a header there may be a short line of the station's numbers. */
static bool is_title(const Spreadsheet *sheet, const Row *row) {
    return !is_record(sheet, row) || (!sheet->header && 2 * row->count < sheet->first->count);
}

/* Times are kept in the zone of the first, across a change to summer time. */
static flurry_status read_records(const Spreadsheet *sheet) {
    const Row *end = find_end(sheet);
    const double lead = sheet->dialect == DIALECT_TMY3 ? SECONDS_PER_HOUR : 0;
    const size_t earlier = sheet->file->count;
    DateOrder order = DATES_UNTOLD;
    Place place;
    TRY(sheet_find_order(sheet, end, &order));
    TRY(place_choose(sheet, end, &place));
    Stamp first = {0};
    for (const Row *row = sheet->header ? sheet->header + 1 : sheet->table.rows; row < end; row++) {
        Stamp stamp;
        if (row < sheet->first ? is_title(sheet, row)
                               : is_remark(sheet, row) || !place_has(sheet, &place, row)) {
            continue;
        }
        TRY(check_width(sheet, row));
        if (!sheet_read_time(sheet, row, order, &stamp)) {
            return REFUSE_ROW(sheet->file, row, sheet->error,
                              "\"%s\" is not a time such as 2023-02-21T17:00, or does not have its "
                              "day and month in the order of the others",
                              sheet_spell_time(sheet, row).text);
        }
        first = sheet->file->count == earlier ? stamp : first;
        const double shift = first.has_zone && stamp.has_zone ? first.zone - stamp.zone : 0;
        TRY(weather_file_add(sheet->file, sheet->request, &sheet->table, row, sheet->columns,
                             stamp.moment + shift - lead, sheet->error));
    }
    return FLURRY_OK;
}

static flurry_status read_sheet(Spreadsheet *sheet) {
    static const char *const titles[] = {"CSV", "TOA5", "TMY3", ""};
    const double height_of_tmy3 = 10;
    WeatherFile *file = sheet->file;
    file->format = titles[sheet->dialect];
    file->is_typical_year |= sheet_lacks_year(sheet);
    file->wind_height = sheet->dialect == DIALECT_TMY3 ? height_of_tmy3 : file->wind_height;
    TRY(sheet_choose_columns(sheet));
    TRY(weather_file_declare(file, sheet->columns, sheet->error));
    return read_records(sheet);
}

flurry_status csv_read(const char *text, const WeatherRequest *request, WeatherFile *file,
                       flurry_error *error) {
    Spreadsheet sheet = {.request = request, .file = file, .error = error};
    flurry_status status = sheet_lay_out(&sheet, text);
    status = status ? status : read_sheet(&sheet);
    table_free(&sheet.table);
    return status;
}

static flurry_status read_series(Spreadsheet *sheet) {
    if (sheet->table.count <= SERIES_ROWS_OF_HEADER) {
        return FAIL(sheet->error, FLURRY_BAD_INPUT, "%s: it holds no weather near the ground",
                    sheet->file->path);
    }
    sheet->header = sheet->table.rows;
    sheet->first = sheet->header + SERIES_ROWS_OF_HEADER;
    for (TimePart part = 0; part < PART_COUNT; part++) {
        sheet->times[part] = part == PART_STAMP ? 0 : NO_COLUMN;
    }
    return read_sheet(sheet);
}

flurry_status series_read(const char *text, const WeatherRequest *request, WeatherFile *file,
                          flurry_error *error) {
    Spreadsheet sheet = {
        .request = request, .file = file, .error = error, .dialect = DIALECT_SERIES};
    file->lacks_lines = true;
    const flurry_status status =
        table_split(&sheet.table, text, '\t', SIZE_MAX) ? read_series(&sheet) : FAIL_MEMORY(error);
    table_free(&sheet.table);
    return status;
}
