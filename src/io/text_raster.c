#include "io/text_raster.h"

#include "base/file.h"
#include "base/limits.h"
#include "io/numbers.h"
#include "io/table.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

static const char blanks[] = " \t\r\n\x1A";
static const char byte_order_mark[] = "\uFEFF";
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

static flurry_status refuse_word(const char *path, size_t line, const char *word,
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

static flurry_status mend_grid(const char *path, const char *text, Text *mended,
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
            return refuse_word(path, line_at(text, at), word_at(at).text, error);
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
    return FLURRY_OK;
}

/* Of a list whose second row, as the first may be headings, starts with two numbers; or 0. */
static char separator_of(const char *start) {
    char found = 0;
    for (const char *separator = ";\t ,"; *separator && !found; separator++) {
        Table table;
        double number;
        const bool is_split = table_split(&table, start, *separator, 2) && table.count == 2;
        const Row *row = is_split ? &table.rows[1] : NULL;
        /* To number_parse, "1," is a number. */
        if (row && row->count >= 3 && (*separator != ' ' || !strstr(start, ", ")) &&
            number_parse(table_cell(&table, row, 0), &number) &&
            number_parse(table_cell(&table, row, 1), &number)) {
            found = *separator;
        }
        table_free(&table);
    }
    return found;
}

static flurry_status mend_point(const char *path, const Table *table, const Row *row, Text *mended,
                                flurry_error *error) {
    const Row *first = &table->rows[0];
    double number;
    const bool has_headings = !number_parse(table_cell(table, first, 0), &number);
    for (size_t column = 0; column < table_width(table, first) || column < 3; column++) {
        const char *cell = table_cell(table, row, column);
        const char *example = table_cell(table, first + has_headings, column);
        text_append_bytes(mended, ",", column > 0);
        if (number_parse(cell, &number)) {
            append_number(mended, cell, cell + strlen(cell));
        } else if (row == first && has_headings) {
            const int length = (int)strcspn(cell, " ,;");
            text_append(mended, "%.*s", length ? length : 1, length ? cell : "_");
        } else if (column > 2 && !number_parse(example, &number) && !is_among(example, gaps)) {
            text_append(mended, "0"); /* a column of remarks */
        } else if (column > 1 && is_among(cell, gaps)) {
            text_append(mended, "-9e99"); /* GDAL takes no letters here; no float holds this */
        } else {
            return refuse_word(path, row->line, cell, error);
        }
    }
    text_append_bytes(mended, "\n", 1);
    return FLURRY_OK;
}

static flurry_status mend_list(const char *path, const char *text, char separator, Text *mended,
                               flurry_error *error) {
    Table table;
    flurry_status status =
        table_split(&table, text, separator, SIZE_MAX) ? FLURRY_OK : FAIL_MEMORY(error);
    for (size_t index = 0; !status && index < table.count; index++) {
        status = mend_point(path, &table, &table.rows[index], mended, error);
    }
    table_free(&table);
    return status;
}

flurry_status text_raster_mend(const char *path, Text *mended, flurry_error *error) {
    char peeked[512];
    file_peek(path, peeked, sizeof peeked);
    const char *start = after(peeked, byte_order_mark);
    const bool is_grid = is_among(word_at(start + strspn(start, blanks)).text, keys);
    const char separator = separator_of(start);
    if (!is_grid && !separator) {
        return FLURRY_OK;
    }
    Text file = {0};
    flurry_status status = file_read(path, MOST_DATA_BYTES, &file, error);
    const char *text = after(text_string(&file), byte_order_mark);
    if (!status) {
        status = is_grid ? mend_grid(path, text, mended, error)
                         : mend_list(path, text, separator, mended, error);
    }
    text_free(&file);
    return !status && mended->failed ? FAIL_MEMORY(error) : status;
}
