#include "io/text_raster.h"

#include "base/limits.h"
#include "io/numbers.h"

#include <stdio.h>
#include <string.h>

static const char blanks[] = " \t\r\n\x1A";
static const char typeset_minus[] = "\u2212";

static const char *const keys[] = {"ncols",     "nrows",        "xllcorner", "yllcorner",
                                   "xllcenter", "yllcenter",    "cellsize",  "dx",
                                   "dy",        "nodata_value", NULL};

static const char *const gaps[] = {"na",   "n/a",     "#n/a", "nan", "-nan", "null",
                                   "none", "nodata",  "*",    "-",   "--",   "inf",
                                   "-inf", "-1.#ind", ".",    "",    NULL};

static const char *after(const char *text, const char *prefix) {
    return text + (strncmp(text, prefix, strlen(prefix)) == 0 ? strlen(prefix) : 0);
}

static Label word_at(const char *text) {
    Label word;
    const size_t length = strcspn(text, blanks);
    snprintf(word.text, sizeof word.text, "%.*s", (int)length, text);
    return word;
}

static bool is_among(const char *word, const char *const *words) {
    while (*words && !string_equal_any_case(word, *words)) {
        words++;
    }
    return *words != NULL;
}

static size_t line_at(const char *text, const char *at) {
    size_t line = 1;
    for (; text < at; text++) {
        line += *text == '\n';
    }
    return line;
}

flurry_status text_refuse_word(const char *path, size_t line, const char *word,
                               flurry_error *error) {
    return FAIL(error, FLURRY_BAD_INPUT, "%s:%zu: \"%.60s\" is not a number; write a gap as NA",
                path, line, word);
}

/* With a plain minus and a decimal point. */
static void append_number(Text *mended, const char *start, const char *end) {
    const char *digits = after(start, typeset_minus);
    text_append_bytes(mended, "-", digits > start);
    const char *comma = memchr(digits, ',', (size_t)(end - digits));
    if (comma) {
        text_append_bytes(mended, digits, (size_t)(comma - digits));
        text_append_bytes(mended, ".", 1);
        digits = comma + 1;
    }
    text_append_bytes(mended, digits, (size_t)(end - digits));
}

flurry_status text_raster_mend(const char *path, const char *text, Text *mended,
                               flurry_error *error) {
    double promised = 1;
    size_t found = 0;
    Label key = {""};
    for (const char *at = text + strspn(text, blanks); *at; at += strspn(at, blanks)) {
        const char *end = at + strcspn(at, blanks);
        double number = 0;
        if (number_scan(at, &number) == end) {
            append_number(mended, at, end);
        } else if (found == 0 && !*key.text && is_among(word_at(at).text, keys)) {
            key = word_at(at);
            text_append(mended, "%s ", key.text);
            at = end;
            continue;
        } else if (is_among(word_at(at).text, gaps)) {
            /* A line that starts with a letter would be taken for one of the header. */
            text_append(mended, " nan");
        } else {
            return text_refuse_word(path, line_at(text, at), word_at(at).text, error);
        }
        if (string_equal_any_case(key.text, "ncols") || string_equal_any_case(key.text, "nrows")) {
            promised *= number;
        }
        text_append_bytes(mended, *key.text ? "\n" : " ", 1);
        found += !*key.text;
        key.text[0] = '\0';
        at = end;
    }
    /* One that claims too many is refused for that. */
    if ((double)found != promised && promised <= MOST_RASTER_PIXELS) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "%s: the file is cut short or damaged: it has %zu heights, but its ncols and "
                    "nrows make %.0f",
                    path, found, promised);
    }
    return mended->failed ? FAIL_MEMORY(error) : FLURRY_OK;
}

bool text_marks_gap(const char *word) {
    return is_among(word, gaps);
}

bool text_raster_is_grid(const char *start) {
    return is_among(word_at(start + strspn(start, blanks)).text, keys);
}
