/* Weather in a CSV file: finds its separator, its header and its records among whatever else. */
#include "weather/file/spreadsheet.h"

#include "io/numbers.h"

#include <ctype.h>
#include <string.h>

enum { MOST_ROWS_ABOVE_HEADER = 200 };

enum { MERIT_OF_DATES = 150, MERIT_OF_MEASURE = 100, MERIT_OF_WIDTH = 20 };

static const char separators[] = ",;\t| ";

typedef struct Layout {
    int merit;
    char separator;
    size_t header;
} Layout;

/* A header names measures and has dates beneath it. Of two, the nearer to those is the better. */
static int merit_of(Spreadsheet *sheet) {
    const size_t width = table_width(&sheet->table, sheet->header);
    if (width < 2) {
        return 0;
    }
    const int merit = MERIT_OF_MEASURE * sheet_count_measures(sheet);
    if (!sheet_find_times(sheet)) {
        return merit;
    }
    const bool fits = table_width(&sheet->table, sheet->first) == width;
    return merit + MERIT_OF_DATES + MERIT_OF_WIDTH * fits - (int)(sheet->first - sheet->header);
}

/* Blanks would also split the names of a file that has a true separator. A header further down, as
 * where files have been joined, must name more, or the records above it would be lost. */
static bool beats(const Layout *layout, const Layout *best) {
    if (layout->separator != best->separator) {
        return layout->merit > best->merit * (layout->separator == ' ' ? 2 : 1);
    }
    const bool is_further = layout->header > best->header + 2;
    return layout->merit >
           best->merit + (is_further && best->merit > MERIT_OF_DATES + MERIT_OF_WIDTH
                              ? MERIT_OF_MEASURE / 2
                              : 0);
}

static flurry_status find_layout(Spreadsheet *sheet, const char *text, Layout *best) {
    for (const char *separator = separators; *separator; separator++) {
        const bool split = table_split(&sheet->table, text, *separator, MOST_ROWS_ABOVE_HEADER);
        for (size_t row = 0; split && row < sheet->table.count; row++) {
            sheet->header = &sheet->table.rows[row];
            const Layout layout = {merit_of(sheet), *separator, row};
            *best = beats(&layout, best) ? layout : *best;
        }
        table_free(&sheet->table);
        if (!split) {
            return FAIL_MEMORY(sheet->error);
        }
    }
    return best->merit > 0 ? FLURRY_OK
                           : FAIL(sheet->error, FLURRY_BAD_INPUT,
                                  "%s: not a weather file: it is neither EPW nor SMET, nor a table "
                                  "with a row of names above rows that have a date",
                                  sheet->file->path);
}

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
    for (const Row *row = end; row < sheet->table.rows + sheet->table.count; row++) {
        if (same_cell(sheet, row, sheet->header, time_column(sheet)) &&
            *table_cell(&sheet->table, row, time_column(sheet)) && !repeats_header(sheet, row)) {
            break;
        }
        end = is_record(sheet, row) ? row + 1 : end;
    }
    return end;
}

static flurry_status check_width(const Spreadsheet *sheet, const Row *row) {
    const size_t width = table_width(&sheet->table, row);
    if (width > sheet->header->count) {
        return REFUSE_ROW(sheet->file, row, sheet->error,
                          "this row has %zu values, but the header on line %zu names %zu. Between "
                          "commas, a decimal comma needs quotes",
                          width, sheet->header->line, sheet->header->count);
    }
    return row->is_ended || row->count >= table_width(&sheet->table, sheet->header)
               ? FLURRY_OK
               : REFUSE_ROW(sheet->file, row, sheet->error,
                            "the file is cut short: its last row has %zu of %zu values", row->count,
                            sheet->header->count);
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

/* Times are kept in the zone of the first, across a change to summer time. */
static flurry_status read_records(const Spreadsheet *sheet) {
    const Row *end = find_end(sheet);
    DateOrder order = DATES_UNTOLD;
    TRY(sheet_find_order(sheet, end, &order));
    Stamp first = {0};
    for (const Row *row = sheet->header + 1; row < end; row++) {
        Stamp stamp;
        if (row < sheet->first ? !is_record(sheet, row) : is_remark(sheet, row)) {
            continue;
        }
        TRY(check_width(sheet, row));
        if (!sheet_read_time(sheet, row, order, &stamp)) {
            return REFUSE_ROW(sheet->file, row, sheet->error,
                              "\"%s\" is not a time such as 2023-02-21T17:00, or does not have its "
                              "day and month in the order of the others",
                              sheet_spell_time(sheet, row).text);
        }
        first = sheet->file->count == 0 ? stamp : first;
        const double shift = first.has_zone && stamp.has_zone ? first.zone - stamp.zone : 0;
        TRY(weather_file_add(sheet->file, &sheet->table, row, sheet->columns, stamp.moment + shift,
                             sheet->error));
    }
    return FLURRY_OK;
}

static flurry_status read_sheet(Spreadsheet *sheet, size_t header) {
    sheet->header = &sheet->table.rows[header];
    if (header + 1 == sheet->table.count) {
        return sheet_refuse_header(sheet, "there is no record beneath this header");
    }
    if (!sheet_find_times(sheet)) {
        return sheet_refuse_header(
            sheet, "%s a date such as 2023-02-21T17:00 in the next row; see weather.columns.time",
            sheet->request->time ? "no column of that name has" : "no column has");
    }
    TRY(sheet_choose_columns(sheet));
    return read_records(sheet);
}

flurry_status csv_read(const char *text, const WeatherRequest *request, WeatherFile *file,
                       flurry_error *error) {
    Spreadsheet sheet = {.request = request, .file = file, .error = error};
    Layout layout = {0};
    file->format = "CSV";
    TRY(find_layout(&sheet, text, &layout));
    const flurry_status status = table_split(&sheet.table, text, layout.separator, SIZE_MAX)
                                     ? read_sheet(&sheet, layout.header)
                                     : FAIL_MEMORY(error);
    table_free(&sheet.table);
    return status;
}
