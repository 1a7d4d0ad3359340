#include "base/error.h"

#include <stdio.h>

void error_set(flurry_error *error, const char *format, ...) {
    if (!error) {
        return;
    }
    FORMAT_INTO(error->message, format);
}

void error_prefix(flurry_error *error, const char *format, ...) {
    if (!error) {
        return;
    }
    const flurry_error cause = *error;
    flurry_error place;
    FORMAT_INTO(place.message, format);
    error_set(error, "%s: %s", place.message, cause.message);
}
