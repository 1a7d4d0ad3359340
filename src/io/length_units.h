/* Units of length, as files name them. */
#ifndef IO_LENGTH_UNITS_H
#define IO_LENGTH_UNITS_H

/* In metres, of such as "mm", "Feet", "US survey foot" or "m above sea level"; 0 for what is no
 * length. */
double length_unit_named(const char *name);

#endif
