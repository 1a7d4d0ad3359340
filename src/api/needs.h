/* Checks of what callers pass. */
#ifndef API_NEEDS_H
#define API_NEEDS_H

#include "base/error.h"
#include "flurry/sim.h"

#include <stddef.h>

/* Returns from the public function that it stands in, unless all of these pointers are set. That
 * must have an `error`. */
#define NEEDS(...)                                                                \
    do {                                                                          \
        const void *const needed[] = {__VA_ARGS__};                               \
        for (size_t place = 0; place < sizeof needed / sizeof *needed; place++) { \
            if (!needed[place]) {                                                 \
                refuse_null(__func__, #__VA_ARGS__, place, error);                \
                return FLURRY_BAD_INPUT;                                          \
            }                                                                     \
        }                                                                         \
    } while (0)

/* Before that: leaves the caller nothing to free by mistake. */
#define CLEAR(output) ((output) ? (void)(*(output) = NULL) : (void)0)

/* Names the argument at that place in a list with commas. */
void refuse_null(const char *function, const char *names, size_t place, flurry_error *error);

/* Refuses to write to a file that the world's scene is read from, or names. */
flurry_status check_is_no_input(const flurry_sim *sim, const char *path, flurry_error *error);

/* Refuses a list of strings that is, or holds, a NULL. */
flurry_status check_strings(const char *name, const char *const *strings, size_t count,
                            flurry_error *error);

#endif
