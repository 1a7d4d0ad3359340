/* Dates as people and their programs spell them. */
#ifndef IO_DATES_H
#define IO_DATES_H

#include "base/calendar.h"

/* Of a date such as 01/02/2023. With dots between them, the day is always first unless told. */
typedef enum DateOrder { DATES_UNTOLD, DATES_DAY_FIRST, DATES_MONTH_FIRST } DateOrder;

typedef struct Stamp {
    double moment; /* as written, whatever its zone */
    bool has_zone;
    double zone;         /* seconds ahead of UTC */
    bool hangs_on_order; /* day and month were told apart by the order alone */
} Stamp;

/* Reads a date and any time of day: ISO 8601; numbers or a month's name in any usual order, with AM
 * or PM; 2023022117; seconds since 1970; or a spreadsheet's count of days. An order that is untold
 * is taken as day first. */
bool date_parse(const char *text, DateOrder order, Stamp *stamp);

/* From 1969 to 2068. */
int date_full_year(int two_digits);

/* Whether it is a count of days that a spreadsheet means as a date. */
bool is_spreadsheet_day(const char *text, double *days);

/* In either order. */
bool is_date(const char *text);

#endif
