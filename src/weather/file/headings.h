/* What the heading of a column of weather says. */
#ifndef WEATHER_FILE_HEADINGS_H
#define WEATHER_FILE_HEADINGS_H

#include "weather/file/units.h"

/* Such as "wind_speed_10m (km/h)", taken apart. */
typedef struct Heading {
    Label stem;    /* as spelling_of has it: "windspeed" */
    Label unit;    /* "km/h", or "" */
    double height; /* m, or 0 */
} Heading;

/* A word at the end counts as a unit if it is one of this measure's. */
Heading heading_read(const char *text, Measure measure);

/* How surely it names the measure: 0 for not at all. A name that has a customary unit gains it. */
int heading_match(Heading *heading, Measure measure);

/* The parts that a time may be given in. */
typedef enum TimePart {
    PART_STAMP, /* a date and perhaps a time of day, or only that beside a date */
    PART_DATE,
    PART_YEAR,
    PART_MONTH,
    PART_DAY,
    PART_HOUR,
    PART_MINUTE,
    PART_COUNT
} TimePart;

/* PART_COUNT if it names none. */
TimePart heading_time_part(const char *text);

/* How surely it is the one that a user means by `name`, which may differ in case and lack the unit:
 * 0 for not at all. */
int heading_answers_to(const char *text, const char *name);

#endif
