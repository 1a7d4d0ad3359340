#include "base/calendar.h"

#include <math.h>

static int days_in_month(int year, int month) {
    static const int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    const bool leaps = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return days[month - 1] + (month == 2 && leaps);
}

static int days_before_year(int year) {
    const int past = year - 1;
    return 365 * past + past / 4 - past / 100 + past / 400;
}

bool calendar_has(Date date) {
    return date.year >= 1 && date.year <= 9999 && date.month >= 1 && date.month <= 12 &&
           date.day >= 1 && date.day <= days_in_month(date.year, date.month);
}

double calendar_moment(Date date) {
    int days = days_before_year(date.year) - days_before_year(1970) + date.day - 1;
    for (int month = 1; month < date.month; month++) {
        days += days_in_month(date.year, month);
    }
    return (double)days * SECONDS_PER_DAY + date.seconds;
}

Date calendar_date(double moment) {
    const double whole_days = floor(moment / SECONDS_PER_DAY);
    const int days = (int)whole_days + days_before_year(1970);
    Date date = {days / 366 + 1, 1, 1, moment - whole_days * SECONDS_PER_DAY};
    while (days_before_year(date.year + 1) <= days) {
        date.year++;
    }
    date.day += days - days_before_year(date.year);
    for (; date.month < 12 && date.day > days_in_month(date.year, date.month); date.month++) {
        date.day -= days_in_month(date.year, date.month);
    }
    return date;
}

Label calendar_label(double moment) {
    const Date date = calendar_date(moment);
    const int minutes = (int)date.seconds / SECONDS_PER_MINUTE;
    return label_format("%04d-%02d-%02d %02d:%02d", date.year % 10000, date.month % 100,
                        date.day % 100, minutes / 60, minutes % 60);
}
