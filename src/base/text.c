#include "base/text.h"

#include "base/array.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool make_room(Text *text, size_t count) {
    text->failed =
        text->failed || !ARRAY_RESERVE(text->data, text->capacity, text->length + count + 1);
    return !text->failed;
}

static void append_list(Text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    const int count = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (count >= 0 && make_room(text, (size_t)count)) {
        vsnprintf(text->data + text->length, (size_t)count + 1, format, arguments);
        text->length += (size_t)count;
    }
}

void text_append(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_list(text, format, arguments);
    va_end(arguments);
}

void text_append_bytes(Text *text, const void *bytes, size_t count) {
    if (count > 0 && make_room(text, count)) {
        memcpy(text->data + text->length, bytes, count);
        text->length += count;
        text->data[text->length] = '\0';
    }
}

const char *text_string(const Text *text) {
    return text->data ? text->data : "";
}

void text_free(Text *text) {
    free(text->data);
    *text = (Text){0};
}

flurry_status text_take(Text *text, char **string, flurry_error *error) {
    text_append(text, "%s", "");
    if (text->failed) {
        text_free(text);
        return FAIL_MEMORY(error);
    }
    *string = text->data;
    *text = (Text){0};
    return FLURRY_OK;
}

char *string_format(const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    append_list(&text, format, arguments);
    va_end(arguments);
    return text.data;
}

char *string_to_lower(char *string) {
    for (char *at = string; *at; at++) {
        *at = *at >= 'A' && *at <= 'Z' ? (char)(*at - 'A' + 'a') : *at;
    }
    return string;
}

size_t string_fit(const char *string, size_t most_bytes) {
    size_t length = strnlen(string, most_bytes);
    while (length > 0 && (string[length] & 0xc0) == 0x80) {
        length--;
    }
    return length;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static bool starts_with_any_case(const char *string, const char *start) {
    while (*start && same_letter(*string, *start)) {
        string++;
        start++;
    }
    return *start == '\0';
}

bool string_equal(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

bool string_equal_any_case(const char *a, const char *b) {
    return strlen(a) == strlen(b) && starts_with_any_case(a, b);
}

bool string_contains_any_case(const char *string, const char *part) {
    for (; *string; string++) {
        if (starts_with_any_case(string, part)) {
            return true;
        }
    }
    return false;
}

bool word_is_among(const char *word, const char *list) {
    for (const char *at = list; *word && (at = strstr(at, word)); at++) {
        const char after = at[strlen(word)];
        if ((at == list || at[-1] == ' ') && (after == ' ' || after == '\0')) {
            return true;
        }
    }
    return false;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Edits between the starts of two names, ignoring case; swapping two neighbours counts as one. */
static size_t edit_distance(const char *a, const char *b) {
    enum { LONGEST = 40 };
    const size_t rows = smaller(strlen(a), LONGEST);
    const size_t columns = smaller(strlen(b), LONGEST);
    size_t cost[LONGEST + 1][LONGEST + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const size_t replace = cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
            cost[i][j] = smaller(replace, smaller(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[rows][columns];
}

void nearest_offer(Nearest *nearest, const char *candidate) {
    /* "cell_size" is nearer to "cell" than its count of edits suggests. */
    const bool extends = starts_with_any_case(nearest->wanted, candidate) ||
                         starts_with_any_case(candidate, nearest->wanted);
    const size_t edits = edit_distance(nearest->wanted, candidate);
    const size_t distance = extends ? smaller(edits, 2) : edits;
    if (!nearest->name || distance < nearest->distance) {
        nearest->name = candidate;
        nearest->distance = distance;
    }
}

Label label_format(const char *format, ...) {
    char longer[sizeof(Label) + 1];
    FORMAT_INTO(longer, format);
    Label label = {0};
    memcpy(label.text, longer, string_fit(longer, sizeof label.text - 1));
    return label;
}

Label label_bytes(double bytes) {
    static const char *const units[] = {"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    size_t unit = 0;
    double amount = bytes / 1024;
    while (round(amount) >= 1000 && unit + 1 < COUNT_OF(units)) {
        amount /= 1024;
        unit++;
    }
    return label_format("%.3g %s", amount, units[unit]);
}

Label label_seconds(double seconds) {
    const double whole = round(seconds);
    const double minutes = round(seconds / 60);
    if (whole < 60) {
        return label_format("%.3g s", seconds);
    }
    return whole < 3600 ? label_format("%.0f min %02.0f s", floor(whole / 60), fmod(whole, 60))
                        : label_format("%.0f h %02.0f min", floor(minutes / 60), fmod(minutes, 60));
}
