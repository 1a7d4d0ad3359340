/* Building, comparing and formatting text. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/error.h"

#include <stdbool.h>
#include <stddef.h>

/* Growing bytes, always followed by a NUL. Start from {0}. Running out of memory sets `failed` and
 * makes later appends do nothing, so it need be checked only once. */
typedef struct Text {
    char *data;
    size_t length;
    size_t capacity;
    bool failed;
} Text;

void text_append(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_append_bytes(Text *text, const void *bytes, size_t count);
const char *text_string(const Text *text);
void text_free(Text *text);

/* Hands the string to the caller, who frees it, and leaves the text empty. */
flurry_status text_take(Text *text, char **string, flurry_error *error);

/* A new string that the caller frees; NULL when memory runs out. */
char *string_format(const char *format, ...) PRINTF_LIKE(1, 2);

/* Of ASCII letters, in place. Returns the string. */
char *string_to_lower(char *string);

/* The length of the longest start of it that has at most so many bytes, and cuts no character. */
size_t string_fit(const char *string, size_t most_bytes);

bool string_equal(const char *a, const char *b);
bool string_equal_any_case(const char *a, const char *b);
bool string_contains_any_case(const char *string, const char *part);

/* The word is one of those in a list that has a space between each two. */
bool word_is_among(const char *word, const char *list);

/* Finds the known name nearest to a misspelt one. Set `wanted`, then offer each candidate. */
typedef struct Nearest {
    const char *wanted;
    const char *name;
    size_t distance;
} Nearest;

void nearest_offer(Nearest *nearest, const char *candidate);

/* A short string by value, for use inside a format's arguments. */
typedef struct Label {
    char text[48];
} Label;

/* What does not fit is left out, a whole character at a time. */
Label label_format(const char *format, ...) PRINTF_LIKE(1, 2);

Label label_bytes(double bytes);     /* "1.5 GiB" */
Label label_seconds(double seconds); /* "2 h 05 min" */

#endif
