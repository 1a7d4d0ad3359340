#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_set(flurry_error *error, const char *format, ...) {
    if (!error) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void error_prefix(flurry_error *error, const char *format, ...) {
    if (!error) {
        return;
    }
    const flurry_error cause = *error;
    flurry_error place;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place.message, sizeof place.message, format, arguments);
    va_end(arguments);
    error_set(error, "%s: %s", place.message, cause.message);
}
