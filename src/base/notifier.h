/* How the library speaks without printing. */
#ifndef BASE_NOTIFIER_H
#define BASE_NOTIFIER_H

#include "base/error.h"
#include "flurry/sim.h"

typedef struct Notifier {
    flurry_notify *function; /* may be NULL */
    void *context;
} Notifier;

void notify(const Notifier *notifier, flurry_notice kind, const char *format, ...)
    PRINTF_LIKE(3, 4);

#endif
