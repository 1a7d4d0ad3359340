/* What the heading of a column of weather says. */
#ifndef WEATHER_FILE_TABLE_HEADINGS_H
#define WEATHER_FILE_TABLE_HEADINGS_H

#include "weather/file/table/names.h"
#include "weather/file/units.h"

/* Such as "wind_speed_10m (km/h)", taken apart. */
typedef struct Heading {
    Label stem;       /* as spelling_of has it: "windspeed" */
    Label unit;       /* "km/h", or "" */
    double height;    /* m, or 0 */
    const Name *name; /* NULL if it is none of the measure's */
    bool is_plain;    /* that name is, and no word had to be passed over to find it */
    bool is_standard; /* it is a variable's standard name, which many may share */
} Heading;

/* A word at the end counts as a unit if it is one of this measure's, and the rest is a name of it
 * or `is_chosen` says that the column holds it. */
Heading heading_read(const char *text, Measure measure, bool is_chosen);

/* How surely it names the measure: 0 for not at all. */
int heading_sureness(const Heading *heading, Measure measure);

/* The parts that a time may be given in. */
typedef enum TimePart {
    PART_STAMP, /* a date and perhaps a time of day, or only that beside a date */
    PART_DATE,
    PART_YEAR,
    PART_MONTH,
    PART_DAY,
    PART_DAY_OF_YEAR,
    PART_HOUR,
    PART_MINUTE,
    PART_SECOND,
    PART_COUNT
} TimePart;

/* What a column of hours means by a plain number. */
typedef enum HourForm {
    HOURS_AS_WRITTEN,
    HOURS_DECIMAL,
    HOURS_AND_MINUTES,
    HOURS_AS_DAYS
} HourForm;

/* PART_COUNT if it names none. "MM" goes by the headings on either side. */
TimePart heading_time_part(const char *before, const char *text, const char *after);

/* How surely it is the one that a user means by `name`, which may differ in case and lack the unit:
 * 0 for not at all. */
int heading_answers_to(const char *text, const char *name);

#endif
