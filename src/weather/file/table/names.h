/* What people and weather services call each measure. */
#ifndef WEATHER_FILE_TABLE_NAMES_H
#define WEATHER_FILE_TABLE_NAMES_H

#include "weather/file/measures.h"

typedef enum Origin {
    ORIGIN_PLAIN,   /* it can hardly mean anything else, and so is taken before the others */
    ORIGIN_JARGON,  /* of one service or another */
    ORIGIN_AIRPORT, /* a plain name of the hour's total in an airport's report */
    ORIGIN_ECMWF    /* an amount of ERA5 or ERA5-Land */
} Origin;

typedef struct Name {
    Measure measure;
    Origin origin;
    const char *stems;
    const char *unit; /* that goes with it, or "" */
    double height;    /* m, or 0 */
} Name;

/* By a word as spelling_of has it; NULL if it is none. */
const Name *name_find(Measure measure, const char *stem);

#endif
