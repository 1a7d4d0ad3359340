/* Which of a table's columns give the time. */
#include "weather/file/table/times.h"

#include "io/numbers.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

/* Between the header and the first record. */
enum { MOST_ROWS_BETWEEN = 3 };

static void use_only(Spreadsheet *sheet, size_t column) {
    sheet->hour_form = HOURS_AS_WRITTEN;
    for (TimePart part = 0; part < PART_COUNT; part++) {
        sheet->times[part] = part == PART_STAMP ? column : NO_COLUMN;
    }
}

/* Over the records that have a number in a column, from a record on. */
typedef struct Spread {
    double least;
    double most;
    bool has_decimals; /* that could not be minutes */
} Spread;

/* A row of totals has a word, a blank or a sum where a record has its date. */
static bool is_like_record(const Spreadsheet *sheet, const Row *record, const Row *row) {
    const Table *table = &sheet->table;
    bool is_like =
        row->count == record->count && !isdigit((unsigned char)*table_cell(table, row, 0)) ==
                                           !isdigit((unsigned char)*table_cell(table, record, 0));
    for (TimePart part = PART_DATE; part < PART_HOUR; part++) {
        const char *cell = sheet_time_cell(sheet, row, part);
        is_like = is_like && (!sheet_has(sheet, part) ||
                              (part == PART_DATE ? is_date(cell) : !isnan(time_part_number(cell))));
    }
    return is_like;
}

static Spread spread_of(const Spreadsheet *sheet, const Row *record, size_t column) {
    Spread spread = {NAN, NAN, false};
    for (const Row *row = record; row < sheet_end(sheet); row++) {
        const char *cell = table_cell(&sheet->table, row, column);
        const double number = is_like_record(sheet, record, row) ? time_part_number(cell) : NAN;
        const char *point = isnan(number) ? NULL : strpbrk(cell, ".,");
        spread.least = fmin(spread.least, number);
        spread.most = fmax(spread.most, number);
        spread.has_decimals |= point && (strlen(point) != 3 || point[1] > '5');
    }
    return spread;
}

/* Loggers write half past one as 130, and spreadsheets as 0.0625. */
static void find_hour_form(Spreadsheet *sheet, const Row *record) {
    const size_t column = sheet->times[sheet_has(sheet, PART_HOUR) ? PART_HOUR : PART_STAMP];
    if (sheet_has(sheet, PART_MINUTE) ||
        isnan(time_part_number(table_cell(&sheet->table, record, column)))) {
        return;
    }
    const Spread spread = spread_of(sheet, record, column);
    sheet->hour_form = spread.most >= 100 && spread.most <= 2400 ? HOURS_AND_MINUTES
                       : spread.most > 0 && spread.most <= 1 && spread.has_decimals ? HOURS_AS_DAYS
                       : spread.has_decimals                                        ? HOURS_DECIMAL
                                             : HOURS_AS_WRITTEN;
}

/* By a colon, or by a fraction in a spreadsheet's days. */
static bool has_time_of_day(const Spreadsheet *sheet, const Row *record, size_t column) {
    bool has_some = strchr(table_cell(&sheet->table, record, column), ':');
    for (const Row *row = record; row < sheet_end(sheet) && row <= record + 1; row++) {
        double days = 0;
        has_some |= is_spreadsheet_day(table_cell(&sheet->table, row, column), &days) &&
                    days != floor(days);
    }
    return has_some;
}

/* By the headings. A whole date makes its parts needless, and a time of day its hour. */
static void name_times(Spreadsheet *sheet, const Row *record) {
    size_t *times = sheet->times;
    use_only(sheet, NO_COLUMN);
    for (size_t column = sheet->header ? sheet->header->count : 0; column-- > 0;) {
        const TimePart part =
            heading_time_part(sheet_heading(sheet, column - 1), sheet_heading(sheet, column),
                              sheet_heading(sheet, column + 1));
        if (part < PART_COUNT &&
            !(part == PART_HOUR && is_date(table_cell(&sheet->table, record, column)))) {
            times[part] = column;
        }
    }
    if (is_date(sheet_time_cell(sheet, record, PART_STAMP))) {
        times[PART_DATE] = times[PART_STAMP];
        times[PART_STAMP] = NO_COLUMN;
    }
    if (sheet_has(sheet, PART_DATE)) {
        times[PART_YEAR] = times[PART_MONTH] = times[PART_DAY] = NO_COLUMN;
    }
    if (sheet_has(sheet, PART_YEAR) && !sheet_has(sheet, PART_MONTH) &&
        !sheet_has(sheet, PART_DAY_OF_YEAR)) {
        times[PART_DAY_OF_YEAR] = times[PART_DAY];
    }
    if (!sheet_has(sheet, PART_YEAR) ||
        (sheet_has(sheet, PART_MONTH) && sheet_has(sheet, PART_DAY))) {
        times[PART_DAY_OF_YEAR] = NO_COLUMN;
    }
    if (sheet_has(sheet, PART_DAY_OF_YEAR)) {
        times[PART_MONTH] = times[PART_DAY] = NO_COLUMN;
    }
    if (has_time_of_day(sheet, record, times[PART_DATE])) {
        use_only(sheet, times[PART_DATE]);
    }
    if (sheet_has(sheet, PART_STAMP) || !sheet_has(sheet, PART_HOUR)) {
        times[PART_HOUR] = times[PART_MINUTE] = NO_COLUMN;
    }
    find_hour_form(sheet, record);
}

/* In a spreadsheet: the time of day, as a share of it, rises through the same date. */
static bool counts_up_the_day(const Spreadsheet *sheet, const Row *record, size_t column) {
    const Table *table = &sheet->table;
    const char *date = table_cell(table, record, column);
    double days = 0;
    if (record + 1 == sheet_end(sheet) || !is_spreadsheet_day(date, &days) ||
        !string_equal(date, table_cell(table, record + 1, column))) {
        return false;
    }
    const double later = time_part_number(table_cell(table, record + 1, column + 1));
    return time_part_number(table_cell(table, record, column + 1)) < later && later < 1;
}

/* A time of day in the next column belongs to the date. */
static void use_with_neighbour(Spreadsheet *sheet, const Row *record, size_t column) {
    const char *next = table_cell(&sheet->table, record, column + 1);
    const bool is_share = counts_up_the_day(sheet, record, column);
    use_only(sheet, column);
    if (((strchr(next, ':') && !is_date(next)) || is_share) &&
        !has_time_of_day(sheet, record, column)) {
        sheet->times[PART_DATE] = column;
        sheet->times[PART_STAMP] = column + 1;
        sheet->hour_form = is_share ? HOURS_AS_DAYS : HOURS_AS_WRITTEN;
    }
}

/* A spreadsheet's days in the first column, which go on by a day at most. */
static bool starts_with_days(const Spreadsheet *sheet, const Row *record) {
    double days = 0;
    double next = 0;
    return record + 1 < sheet_end(sheet) && !is_date(sheet_heading(sheet, 0)) &&
           is_spreadsheet_day(table_cell(&sheet->table, record, 0), &days) &&
           is_spreadsheet_day(table_cell(&sheet->table, record + 1, 0), &next) &&
           (next == days ? counts_up_the_day(sheet, record, 0) : fabs(next - days) <= 1);
}

/* NO_COLUMN if there is none. */
static size_t find_column(const Spreadsheet *sheet, const Row *record, Literal name) {
    size_t best =
        name.text || name.number > (double)record->count ? NO_COLUMN : (size_t)name.number - 1;
    int surest = 0;
    for (size_t column = 0; name.text && column < record->count; column++) {
        const char *heading = sheet_heading(sheet, column);
        const int sureness =
            string_equal(heading, name.text) ? 4 : heading_answers_to(heading, name.text);
        best = sureness > surest ? column : best;
        surest = sureness > surest ? sureness : surest;
    }
    return best;
}

/* A date, or a year and a day of it, or a year, a month and a day; and then the time of day. */
static bool use_parts(Spreadsheet *sheet, const Row *record, const Literals *names) {
    size_t columns[MOST_LITERALS] = {0};
    for (size_t index = 0; index < names->count; index++) {
        columns[index] = find_column(sheet, record, names->at[index]);
        if (columns[index] == NO_COLUMN) {
            return false;
        }
    }
    use_only(sheet, NO_COLUMN);
    const char *start = table_cell(&sheet->table, record, columns[0]);
    size_t used = 0;
    if (isnan(time_part_number(start))) {
        sheet->times[PART_DATE] = columns[used++];
    } else {
        const bool starts_with_month =
            heading_time_part("", sheet_heading(sheet, columns[0]), "day") == PART_MONTH;
        sheet->times[PART_YEAR] = starts_with_month ? NO_COLUMN : columns[used++];
        const Spread days = spread_of(sheet, record, columns[used + 1]);
        if (names->count < used + 2 || spread_of(sheet, record, columns[used]).most > 12 ||
            days.least < 1 || days.most > 31 || isnan(days.most) ||
            heading_time_part("", sheet_heading(sheet, columns[used]), "") == PART_DAY_OF_YEAR) {
            sheet->times[PART_DAY_OF_YEAR] = columns[used++];
        } else {
            sheet->times[PART_MONTH] = columns[used++];
            sheet->times[PART_DAY] = columns[used++];
        }
    }
    for (TimePart part = PART_HOUR; part < PART_COUNT && used < names->count; part++) {
        sheet->times[part] = columns[used++];
    }
    find_hour_form(sheet, record);
    return used == names->count && is_date(sheet_spell_time(sheet, record).text);
}

/* The user's choice; else the headings'; else the first column that spells a date. */
bool sheet_find_times_in(Spreadsheet *sheet, const Row *record) {
    const Literals *asked = &sheet->request->time;
    if (asked->count > 1) {
        return use_parts(sheet, record, asked) &&
               !(sheet->header && is_date(sheet_spell_time(sheet, sheet->header).text));
    }
    name_times(sheet, record);
    if (asked->count == 0 && is_date(sheet_spell_time(sheet, record).text)) {
        return true;
    }
    const Literal name = asked->at[0];
    for (size_t column = 0; column < (sheet->header ? sheet->header : record)->count; column++) {
        const char *heading = sheet_heading(sheet, column);
        const char *cell = table_cell(&sheet->table, record, column);
        double number = 0;
        if ((asked->count == 0 ? !number_parse(cell, &number)
             : name.text       ? heading_answers_to(heading, name.text)
                               : name.number == (double)column + 1) &&
            is_date(cell) && !is_date(heading)) {
            use_with_neighbour(sheet, record, column);
            return true;
        }
    }
    const bool has_days = asked->count == 0 && starts_with_days(sheet, record);
    if (has_days) {
        use_with_neighbour(sheet, record, 0);
    }
    return has_days;
}

bool sheet_find_times(Spreadsheet *sheet) {
    for (sheet->first = sheet->header + 1;
         sheet->first < sheet_end(sheet) && sheet->first <= sheet->header + 1 + MOST_ROWS_BETWEEN;
         sheet->first++) {
        if (sheet_find_times_in(sheet, sheet->first)) {
            return true;
        }
    }
    return false;
}
