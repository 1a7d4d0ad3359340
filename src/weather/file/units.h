/* The units of weather, and the cells that hold it. */
#ifndef WEATHER_FILE_UNITS_H
#define WEATHER_FILE_UNITS_H

#include "weather/file/weather_file.h"

/* A number in it, times the factor and plus the offset, is in its measure's own unit. */
typedef struct Unit {
    double factor;
    double offset;
    bool is_rate;
    bool is_depth; /* of fresh snow, and not of its water */
} Unit;

/* Small letters and digits only, so that "Wind Speed" matches "wind_speed", and "m s-1" is "ms1".
 */
Label spelling_of(const char *text, size_t length);

/* The word is one of those in a list that has a space between each two. */
bool word_is_among(const char *word, const char *list);

bool unit_find(Measure measure, const char *name, Unit *unit);

/* For messages: the measure's own, and a list of those known. */
const char *unit_own(Measure measure);
const char *unit_choices(Measure measure);

typedef enum CellFault { CELL_SOUND, CELL_NOT_A_NUMBER, CELL_IMPOSSIBLE } CellFault;

/* Gives NaN for a gap, which `gap` marks too. */
CellFault cell_read(Measure measure, const char *cell, const Unit *unit, double gap, double *value);

#endif
