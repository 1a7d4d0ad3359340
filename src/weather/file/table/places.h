/* Tables that have a record for each point of a grid at each time. */
#ifndef WEATHER_FILE_TABLE_PLACES_H
#define WEATHER_FILE_TABLE_PLACES_H

#include "weather/file/table/spreadsheet.h"

typedef struct Place {
    const Row *row;  /* that is at it; NULL if all the records are wanted */
    size_t latitude; /* columns */
    size_t longitude;
} Place;

/* Among the records, up to `end`, that share the first one's time. */
flurry_status place_choose(const Spreadsheet *sheet, const Row *end, Place *place);

bool place_has(const Spreadsheet *sheet, const Place *place, const Row *row);

#endif
