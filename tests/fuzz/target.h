/* A fuzz target is a file NAME.c here, with its first inputs in seeds/NAME. tools/fuzz runs it
 * under libFuzzer, and the suite runs it on a fixed series of mutations. */
#ifndef FUZZ_TARGET_H
#define FUZZ_TARGET_H

#include "base/text.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Each target defines this. It aborts if a property does not hold. */
void fuzz_one(const uint8_t *bytes, size_t count);

/* Calls it, while no file outside the scratch folder exists to the library. */
void fuzz_confined(const uint8_t *bytes, size_t count);

/* Lifts that, for a target's own preparations. */
void fuzz_unconfined(void (*prepare)(void));

/* Puts the bytes in a file of the scratch folder, and returns its path, which lasts until the next
 * call. */
const char *fuzz_file(const char *name, const void *bytes, size_t count);

/* Whether a call succeeded. If it did not, it must have blamed the input, in words. */
bool fuzz_accepted(flurry_status status, const flurry_error *error);

#define fuzz_require(condition, ...)                                            \
    do {                                                                        \
        if (!(condition)) {                                                     \
            fprintf(stderr, "%s:%d: not %s: ", __FILE__, __LINE__, #condition); \
            fprintf(stderr, __VA_ARGS__);                                       \
            abort();                                                            \
        }                                                                       \
    } while (0)

#endif
