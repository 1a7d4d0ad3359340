/* Dates and times of day, in no particular zone. A moment is seconds since 1970-01-01 00:00. */
#ifndef BASE_CALENDAR_H
#define BASE_CALENDAR_H

#include "base/text.h"

enum { SECONDS_PER_MINUTE = 60, SECONDS_PER_HOUR = 3600, SECONDS_PER_DAY = 86400 };

typedef struct Date {
    int year;
    int month; /* from 1 */
    int day;   /* from 1 */
    double seconds;
} Date;

/* The day is one that the calendar has, between the years 1 and 9999. */
bool calendar_has(Date date);

double calendar_moment(Date date);
Date calendar_date(double moment);

Label calendar_label(double moment); /* "2023-02-21 17:00" */

#endif
