/* A program may have set a locale with a decimal comma, which would spoil the numbers in files and
 * in kernels' options. */
#ifndef BASE_PLAIN_LOCALE_H
#define BASE_PLAIN_LOCALE_H

#include "flurry/status.h"

/* Yields the status of a call, during which this thread has the "C" locale. */
#define IN_PLAIN_LOCALE(call) (plain_locale_enter(), plain_locale_leave(call))

/* They nest. */
void plain_locale_enter(void);
flurry_status plain_locale_leave(flurry_status status);

#endif
