/* Whether the day or the month comes first in a table's dates. */
#include "weather/file/table/times.h"

#include <math.h>
#include <string.h>

/* With day and month swapped, records that follow each other fall this far apart. */
static const double shortest_month = 27.0 * SECONDS_PER_DAY;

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

/* By a heading such as "Date (MM/DD/YYYY)". */
static DateOrder stated_order(const Spreadsheet *sheet) {
    const TimePart part = sheet->times[PART_DATE] != NO_COLUMN ? PART_DATE : PART_STAMP;
    const char *heading = sheet_heading(sheet, sheet->times[part]);
    const Label spelling = spelling_of(heading, strlen(heading));
    return strstr(spelling.text, "mmddyy")   ? DATES_MONTH_FIRST
           : strstr(spelling.text, "ddmmyy") ? DATES_DAY_FIRST
                                             : DATES_UNTOLD;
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
    if (stated_order(sheet) != DATES_UNTOLD) {
        *order = stated_order(sheet);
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
