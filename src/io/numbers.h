/* Numbers as people's programs spell them. */
#ifndef IO_NUMBERS_H
#define IO_NUMBERS_H

#include <stdbool.h>

/* Reads a number from the start of `text` whatever the locale, with a decimal point or comma, and
 * returns what follows it; NULL if there is none. */
const char *number_scan(const char *text, double *number);

/* The whole text is such a number. */
bool number_parse(const char *text, double *number);

#endif
