#include "io/ascii_grid.h"

#include "base/file.h"
#include "base/limits.h"
#include "io/table.h"

#include <stdio.h>
#include <string.h>

static const char blanks[] = " \t\r\n\x1A";

static const char *const keys[] = {"ncols",     "nrows",        "xllcorner", "yllcorner",
                                   "xllcenter", "yllcenter",    "cellsize",  "dx",
                                   "dy",        "nodata_value", NULL};

static const char *const gaps[] = {"na", "n/a", "#n/a", "nan", "-nan", "null", "none",    "nodata",
                                   "*",  "-",   "--",   "inf", "-inf", ".",    "-1.#ind", NULL};

static Label word_at(const char *text) {
    Label word;
    const size_t length = strcspn(text, blanks);
    snprintf(word.text, sizeof word.text, "%.*s", (int)length, text);
    return word;
}

static bool is_among(const char *text, const char *const *words) {
    const Label word = word_at(text);
    while (*words && !string_equal_any_case(word.text, *words)) {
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

static flurry_status mend(const char *path, const char *text, Text *mended, flurry_error *error) {
    const char *copied = text;
    for (const char *at = text + strspn(text, blanks); *at; at += strspn(at, blanks)) {
        const char *end = at + strcspn(at, blanks);
        double number;
        const bool is_plain = number_scan(at, &number) == end || is_among(at, keys);
        if (!is_plain && !is_among(at, gaps)) {
            return FAIL(error, FLURRY_BAD_INPUT,
                        "%s:%zu: \"%s\" is not a number; write a gap as NA or as the NODATA_value",
                        path, line_at(text, at), word_at(at).text);
        }
        if (!is_plain) {
            text_append_bytes(mended, copied, (size_t)(at - copied));
            /* A line that starts with a letter would be taken for one of the header. */
            text_append(mended, " nan");
            copied = end;
        }
        at = end;
    }
    text_append_bytes(mended, copied, copied == text ? 0 : strlen(copied));
    return mended->failed ? FAIL_MEMORY(error) : FLURRY_OK;
}

flurry_status ascii_grid_mend(const char *path, Text *mended, flurry_error *error) {
    char start[sizeof(Label)];
    file_peek(path, start, sizeof start);
    if (!is_among(start + strspn(start, blanks), keys)) {
        return FLURRY_OK;
    }
    Text text = {0};
    flurry_status status = file_read(path, MOST_DATA_BYTES, &text, error);
    status = status ? status : mend(path, text_string(&text), mended, error);
    text_free(&text);
    return status;
}
