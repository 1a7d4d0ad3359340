/* The quantities of weather that a file may give. */
#ifndef WEATHER_FILE_MEASURES_H
#define WEATHER_FILE_MEASURES_H

#include <stdbool.h>

/* With the unit that it is read into. */
typedef enum Measure {
    MEASURE_SPEED,         /* m/s */
    MEASURE_DIRECTION,     /* degrees, that the wind comes from */
    MEASURE_TEMPERATURE,   /* C */
    MEASURE_PRECIPITATION, /* mm/h of water */
    MEASURE_SNOWFALL,      /* the same */
    MEASURE_RAINFALL,      /* the same */
    MEASURE_HUMIDITY,      /* %, relative, over water */
    MEASURE_SHORTWAVE,     /* W/m2, downwards */
    MEASURE_LONGWAVE,      /* the same */
    /* These only serve to find the others. */
    MEASURE_EASTWARD,  /* m/s */
    MEASURE_NORTHWARD, /* m/s */
    MEASURE_DEW_POINT, /* C */
    MEASURE_PERIOD,    /* h, that a sum of precipitation covers */
    MEASURE_COUNT
} Measure;

typedef enum Dimension {
    DIMENSION_SPEED,
    DIMENSION_ANGLE,
    DIMENSION_TEMPERATURE,
    DIMENSION_WATER,
    DIMENSION_SHARE,
    DIMENSION_RADIATION,
    DIMENSION_TIME,
    DIMENSION_COUNT
} Dimension;

typedef struct MeasureSpec {
    const char *key;   /* in weather.columns */
    const char *title; /* in a sentence */
    Dimension dimension;
    bool is_optional; /* unless the user names it, a column that is in doubt is left out */
    double lowest;    /* that can be */
    double highest;
} MeasureSpec;

extern const MeasureSpec measures[MEASURE_COUNT];

/* Water and radiation add up through time. A file gives them as rates, or as sums in mm and Wh/m2.
 */
static inline bool measure_is_amount(Measure measure) {
    return measures[measure].dimension == DIMENSION_WATER ||
           measures[measure].dimension == DIMENSION_RADIATION;
}

/* The time that an amount covers; in the order of the key's choices. */
typedef enum Accumulation {
    ACCUMULATION_UNTOLD,
    ACCUMULATION_FOLLOWING, /* until the next record */
    ACCUMULATION_PRECEDING, /* since the last record */
    ACCUMULATION_HOURLY,    /* since the last routine report of an airport */
    ACCUMULATION_DAILY,     /* since the day began */
    ACCUMULATION_RUNNING    /* since the gauge was emptied, or the forecast began */
} Accumulation;

#endif
