/* Failing with a sentence. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "flurry/status.h"

#include <stdarg.h>
#include <stdio.h>

#if defined(__GNUC__)
#define PRINTF_LIKE(format_index, first) __attribute__((format(printf, format_index, first)))
#else
#define PRINTF_LIKE(format_index, first)
#endif

void error_set(flurry_error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Puts the place in front of a message that a lower layer wrote: "place: message". */
void error_prefix(flurry_error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Fills the error and yields the status. A macro, so that analysers see which status it is. */
#define FAIL(error, status, ...) (error_set(error, __VA_ARGS__), (status))

#define FAIL_MEMORY(error) FAIL(error, FLURRY_NO_RESOURCES, "out of memory")
#define FAIL_WRITE(error, path, cause) \
    FAIL(error, FLURRY_WRITE_FAILED, "%s: cannot be written: %s", path, cause)

/* Returns from the calling function if the call fails. For functions with nothing to clean up. */
#define TRY(call)                           \
    do {                                    \
        const flurry_status tried = (call); \
        if (tried != FLURRY_OK) {           \
            return tried;                   \
        }                                   \
    } while (0)

/* In a function whose last named parameter is `format`: prints its arguments into an array. */
#define FORMAT_INTO(array, format)                          \
    do {                                                    \
        va_list arguments;                                  \
        va_start(arguments, format);                        \
        vsnprintf(array, sizeof(array), format, arguments); \
        va_end(arguments);                                  \
    } while (0)

#endif
