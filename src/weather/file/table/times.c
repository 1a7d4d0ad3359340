/* The time of a table's record, from its columns. */
#include "weather/file/table/times.h"

#include "base/array.h"
#include "io/numbers.h"

#include <math.h>
#include <string.h>

/* For records that have none. */
enum { COMMON_YEAR = 2001 };

double time_part_number(const char *cell) {
    double number = 0;
    return number_parse(cell, &number) && number >= 0 && number < 10000 ? number : NAN;
}

bool sheet_lacks_year(const Spreadsheet *sheet) {
    return !sheet_has(sheet, PART_YEAR) && !sheet_has(sheet, PART_DATE) &&
           sheet_has(sheet, PART_MONTH) && sheet_has(sheet, PART_DAY);
}

static Label spell_clock(HourForm form, double number) {
    const double hours = form == HOURS_AS_DAYS       ? 24 * number
                         : form == HOURS_AND_MINUTES ? floor(number / 100) + fmod(number, 100) / 60
                                                     : number;
    const long minutes = lround(60 * hours);
    return label_format("%02ld:%02ld", minutes / 60, minutes % 60);
}

/* A spreadsheet's count of days is spelt out, so that a time of day can follow it. */
static Label spell_date(const Spreadsheet *sheet, const char *cell) {
    double days = 0;
    Stamp stamp;
    return (sheet_has(sheet, PART_STAMP) || sheet_has(sheet, PART_HOUR)) &&
                   is_spreadsheet_day(cell, &days) && date_parse(cell, DATES_UNTOLD, &stamp)
               ? label_format("%.10s", calendar_label(stamp.moment).text)
               : label_format("%s", cell);
}

/* Whole numbers lose the ".0" that some programs give them. */
static Label spell_part(const Spreadsheet *sheet, const Row *row, TimePart part) {
    const char *cell = sheet_time_cell(sheet, row, part);
    const double number = time_part_number(cell);
    if (part == PART_DATE && *cell) {
        return spell_date(sheet, cell);
    }
    if (part == PART_YEAR && sheet_lacks_year(sheet) && *sheet_time_cell(sheet, row, PART_DAY)) {
        return label_format("%d", COMMON_YEAR);
    }
    if (part == PART_YEAR && strlen(cell) == 5 && strchr("., ", cell[1])) {
        return label_format("%c%s", *cell, cell + 2); /* a spreadsheet has marked its thousands */
    }
    if (isnan(number)) {
        return *cell ? label_format("%s", cell) : (Label){0};
    }
    if ((part == PART_HOUR || part == PART_STAMP) && sheet->hour_form != HOURS_AS_WRITTEN) {
        return spell_clock(sheet->hour_form, number);
    }
    if (part == PART_YEAR && strlen(cell) <= 2) {
        return label_format("%d", date_full_year((int)number));
    }
    return part != PART_STAMP && number == floor(number) ? label_format("%02.0f", number)
                                                         : label_format("%s", cell);
}

/* A fraction of the day is its time, unless that has columns. "" if there is no such day. */
static Label spell_day_of_year(const Spreadsheet *sheet, const Row *row) {
    const double year = time_part_number(spell_part(sheet, row, PART_YEAR).text);
    const double day = time_part_number(sheet_time_cell(sheet, row, PART_DAY_OF_YEAR));
    const Date first = {year >= 1000 ? (int)year : 0, 1, 1, 0};
    if (!calendar_has(first) ||
        !(day >= 1 && day < 366 + calendar_has((Date){first.year, 2, 29, 0}))) {
        return (Label){0};
    }
    const bool has_time = sheet_has(sheet, PART_HOUR) || sheet_has(sheet, PART_STAMP);
    const double minutes = round(((has_time ? floor(day) : day) - 1) * 24 * 60);
    const Label label = calendar_label(calendar_moment(first) + minutes * SECONDS_PER_MINUTE);
    return has_time ? label_format("%.10s", label.text) : label;
}

Label sheet_spell_time(const Spreadsheet *sheet, const Row *row) {
    static const char *const joints[PART_COUNT] = {" ", "", "", "-", "-", " day ", " ", ":", ":"};
    static const TimePart order[] = {PART_DATE, PART_YEAR,        PART_MONTH,
                                     PART_DAY,  PART_DAY_OF_YEAR, PART_STAMP,
                                     PART_HOUR, PART_MINUTE,      PART_SECOND};
    Label label = sheet_has(sheet, PART_DAY_OF_YEAR) ? spell_day_of_year(sheet, row) : (Label){0};
    const size_t first_of_the_clock = 5;
    for (size_t index = *label.text ? first_of_the_clock : 0; index < COUNT_OF(order); index++) {
        const Label part = spell_part(sheet, row, order[index]);
        if (*part.text) {
            label = *label.text
                        ? label_format("%s%s%s", label.text, joints[order[index]], part.text)
                        : part;
        }
    }
    return label;
}

bool sheet_read_time(const Spreadsheet *sheet, const Row *row, DateOrder order, Stamp *stamp) {
    return date_parse(sheet_spell_time(sheet, row).text, order, stamp);
}
