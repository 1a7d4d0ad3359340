/* cmocka, and what every test adds to it. */
#ifndef SUPPORT_TEST_H
#define SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "base/array.h"
#include "base/text.h"

#include <cmocka.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TEST(name)                   \
    static void name##_body(void);   \
    static void name(void **state) { \
        (void)state;                 \
        name##_body();               \
    }                                \
    static void name##_body(void)

/* cmocka leaves a failed test by longjmp; abort only tells the analyser so. */
#define assert_that(condition, ...) \
    do {                            \
        if (!(condition)) {         \
            fail_msg(__VA_ARGS__);  \
            abort();                \
        }                           \
    } while (0)

#define assert_near(value, expected, tolerance)                                                    \
    assert_that(fabs((double)(value) - (double)(expected)) <= (tolerance),                         \
                "%s is %.9g, not within %g of %.9g", #value, (double)(value), (double)(tolerance), \
                (double)(expected))

#define assert_below(value, limit)                                                        \
    assert_that((value) < (limit), "%s is %.9g, not below %.9g", #value, (double)(value), \
                (double)(limit))

#define assert_mentions(text, part) \
    assert_that(strstr(text, part), "\"%s\" does not mention \"%s\"", text, part)

/* For a call that was given `&error`. */
#define assert_ok(call) assert_that((call) == FLURRY_OK, "%s", error.message)

/* Under `tools/test --deep`, a test that is long may take its larger grid or its whole sweep. */
static inline bool test_is_deep(void) {
    return getenv("FLURRY_DEEP_TESTS") != NULL;
}

/* Lets a test write JSON with ' for ". */
static inline void test_double_quotes(char *text) {
    while ((text = strchr(text, '\''))) {
        *text = '"';
    }
}

/* In [0, 1); the same sequence everywhere. */
static inline double test_random(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (double)(*seed >> 11) * 0x1p-53;
}

#endif
