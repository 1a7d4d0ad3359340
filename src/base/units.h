/* Units of measure, by UDUNITS-2. */
#ifndef BASE_UNITS_H
#define BASE_UNITS_H

#include "base/error.h"

#include <stdbool.h>

/* A number, times the factor and plus the offset, is in the other unit. */
typedef struct Conversion {
    double factor;
    double offset;
} Conversion;

/* Fails if the database of units is not installed; no unit is known then. */
flurry_status units_load(flurry_error *error);

/* Takes any spelling of UDUNITS, such as "m s**-1" or "hours since 1900-01-01". False if a unit is
 * not known, or the two measure different things. */
bool units_convert(const char *from, const char *to, Conversion *conversion);

#endif
