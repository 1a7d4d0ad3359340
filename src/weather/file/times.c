/* The times of a CSV file's records. */
#include "weather/file/spreadsheet.h"

#include "io/numbers.h"

#include <math.h>
#include <string.h>

/* Between the header and the first record. */
enum { MOST_ROWS_BETWEEN = 3 };

/* With day and month swapped, records that follow each other fall this far apart. */
static const double shortest_month = 27.0 * SECONDS_PER_DAY;

static const char *part_of(const Spreadsheet *sheet, const Row *row, TimePart part) {
    return table_cell(&sheet->table, row, sheet->times[part]);
}

Label sheet_spell_time(const Spreadsheet *sheet, const Row *row) {
    static const char *const joints[PART_COUNT] = {" ", "", "", "-", "-", " ", ":"};
    static const TimePart order[] = {PART_DATE,  PART_YEAR, PART_MONTH, PART_DAY,
                                     PART_STAMP, PART_HOUR, PART_MINUTE};
    Label label = {0};
    for (int index = 0; index < PART_COUNT; index++) {
        const char *part = part_of(sheet, row, order[index]);
        if (*part) {
            label =
                label_format("%s%s%s", label.text, *label.text ? joints[order[index]] : "", part);
        }
    }
    return label;
}

bool sheet_read_time(const Spreadsheet *sheet, const Row *row, DateOrder order, Stamp *stamp) {
    return date_parse(sheet_spell_time(sheet, row).text, order, stamp);
}

static void use_only(Spreadsheet *sheet, size_t column) {
    for (TimePart part = 0; part < PART_COUNT; part++) {
        sheet->times[part] = part == PART_STAMP ? column : NO_COLUMN;
    }
}

/* By the headings. A whole date makes its parts needless, and a time of day its hour. */
static void name_times(Spreadsheet *sheet, const Row *record) {
    size_t *times = sheet->times;
    use_only(sheet, NO_COLUMN);
    for (size_t column = sheet->header->count; column-- > 0;) {
        const TimePart part = heading_time_part(table_cell(&sheet->table, sheet->header, column));
        if (part < PART_COUNT) {
            times[part] = column;
        }
    }
    if (is_date(part_of(sheet, record, PART_STAMP))) {
        times[PART_DATE] = times[PART_STAMP];
        times[PART_STAMP] = NO_COLUMN;
    }
    if (times[PART_DATE] != NO_COLUMN) {
        times[PART_YEAR] = times[PART_MONTH] = times[PART_DAY] = NO_COLUMN;
    }
    if (strchr(part_of(sheet, record, PART_DATE), ':')) {
        use_only(sheet, times[PART_DATE]);
    }
    if (times[PART_STAMP] != NO_COLUMN || times[PART_HOUR] == NO_COLUMN) {
        times[PART_HOUR] = times[PART_MINUTE] = NO_COLUMN;
    }
}

/* A time of day in the next column belongs to the date. */
static void use_with_neighbour(Spreadsheet *sheet, const Row *record, size_t column) {
    const char *next = table_cell(&sheet->table, record, column + 1);
    use_only(sheet, column);
    if (strchr(next, ':') && !is_date(next) && !strchr(part_of(sheet, record, PART_STAMP), ':')) {
        sheet->times[PART_DATE] = column;
        sheet->times[PART_STAMP] = column + 1;
    }
}

/* The user's choice; else the headings'; else the first column that spells a date. */
static bool find_times_in(Spreadsheet *sheet, const Row *record) {
    const char *asked = sheet->request->time;
    name_times(sheet, record);
    if (!asked && is_date(sheet_spell_time(sheet, record).text)) {
        return true;
    }
    for (size_t column = 0; column < sheet->header->count; column++) {
        const char *heading = table_cell(&sheet->table, sheet->header, column);
        const char *cell = table_cell(&sheet->table, record, column);
        double number = 0;
        if (is_date(cell) && !is_date(heading) &&
            (asked ? heading_answers_to(heading, asked) : !number_parse(cell, &number))) {
            use_with_neighbour(sheet, record, column);
            return true;
        }
    }
    return false;
}

bool sheet_find_times(Spreadsheet *sheet) {
    const Row *end = sheet->table.rows + sheet->table.count;
    for (sheet->first = sheet->header + 1;
         sheet->first < end && sheet->first <= sheet->header + 1 + MOST_ROWS_BETWEEN;
         sheet->first++) {
        if (find_times_in(sheet, sheet->first)) {
            return true;
        }
    }
    return false;
}

/* What the records come to in one order. */
typedef struct Trial {
    size_t dates;
    double longest_step;
    double sum; /* of the moments */
    const Row *doubtful;
} Trial;

static Trial try_order(const Spreadsheet *sheet, const Row *end, DateOrder order) {
    Trial trial = {0};
    double last = NAN;
    for (const Row *row = sheet->first; row < end; row++) {
        Stamp stamp;
        if (sheet_read_time(sheet, row, order, &stamp)) {
            trial.dates++;
            trial.longest_step = fmax(trial.longest_step, fabs(stamp.moment - last));
            trial.sum += last = stamp.moment;
            trial.doubtful = stamp.hangs_on_order && !trial.doubtful ? row : trial.doubtful;
        }
    }
    return trial;
}

flurry_status sheet_find_order(const Spreadsheet *sheet, const Row *end, DateOrder *order) {
    *order = sheet->request->date_order;
    if (*order != DATES_UNTOLD) {
        return FLURRY_OK;
    }
    const Trial day = try_order(sheet, end, DATES_DAY_FIRST);
    const Trial month = try_order(sheet, end, DATES_MONTH_FIRST);
    *order = month.dates > day.dates ? DATES_MONTH_FIRST : DATES_DAY_FIRST;
    if (day.dates != month.dates || !day.doubtful ||
        (day.sum == month.sum && day.longest_step == month.longest_step)) {
        return FLURRY_OK;
    }
    if ((day.longest_step < shortest_month) == (month.longest_step < shortest_month)) {
        return REFUSE_ROW(sheet->file, day.doubtful, sheet->error,
                          "in \"%s\" either the day or the month may come first, and no record "
                          "settles it. Set weather.date_order to \"dmy\" or \"mdy\"",
                          sheet_spell_time(sheet, day.doubtful).text);
    }
    *order = day.longest_step < shortest_month ? DATES_DAY_FIRST : DATES_MONTH_FIRST;
    weather_file_warn(sheet->file,
                      "dates are read with the %s first, as the other way leaves a month between "
                      "records; weather.date_order settles it",
                      *order == DATES_DAY_FIRST ? "day" : "month");
    return FLURRY_OK;
}
