/* The units of weather. */
#ifndef WEATHER_FILE_UNITS_H
#define WEATHER_FILE_UNITS_H

#include "base/text.h"
#include "base/units.h"
#include "weather/file/measures.h"

typedef struct MeasureUnit {
    Conversion conversion; /* to its measure's own unit, or to that of a sum */
    bool is_sum;           /* of an amount, and not its rate */
    bool is_depth;         /* of fresh snow, and not of its water */
} MeasureUnit;

/* Small letters and digits only, so that "Wind Speed" matches "wind_speed", and "m s-1" is "ms1".
 */
Label spelling_of(const char *text, size_t length);

bool unit_find(Measure measure, const char *name, MeasureUnit *unit);

/* The one that is assumed where none is given, and some others for a message. */
const char *unit_usual(Measure measure);
const char *unit_examples(Measure measure);

#endif
