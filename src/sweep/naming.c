#include "sweep/naming.h"

#include "base/checksum.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* In bytes. File systems take 255. */
enum { LONGEST_VALUE = 40, LONGEST_PATH = 60, LONGEST_NAME = 200 };

static const char plain[] = "abcdefghijklmnopqrstuvwxyz0123456789_.+-";

static bool is_kept(char letter) {
    return letter & 0x80 || (letter >= 'A' && letter <= 'Z') || strchr(plain, letter);
}

static bool continues_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

/* One _ stands for whatever lies between words. Of a long text the end is kept, where a path has
 * its file or its key. */
static void append_likeness(Text *name, const char *text, size_t most) {
    const size_t length = strlen(text);
    const size_t start = name->length;
    const char *at = length > most ? text + length - most : text;
    while (continues_character(*at)) {
        at++;
    }
    for (const char *first = at; *at; at++) {
        if (is_kept(*at)) {
            text_append(name, at > first && !is_kept(at[-1]) && name->length > start ? "_%c" : "%c",
                        *at);
        }
    }
}

static void append_checksum(Text *name, const char *text) {
    text_append(name, "~%08" PRIx32, checksum_extend(0, text, strlen(text)));
}

/* Equal numbers come out the same, however they were written. */
static void append_number(Text *text, const json_t *value) {
    const double number = json_number_value(value) + 0.0;
    char *digits = string_format("%.15g", number);
    text_append(text, digits && strtod(digits, NULL) == number ? "%.15g" : "%.17g", number);
    free(digits);
}

static bool is_vector(const json_t *value) {
    bool are_numbers = json_array_size(value) > 1;
    for (size_t index = 0; index < json_array_size(value); index++) {
        are_numbers = are_numbers && json_is_number(json_array_get(value, index));
    }
    return are_numbers;
}

static void spell(Text *text, const json_t *value) {
    if (json_is_number(value)) {
        append_number(text, value);
    } else if (json_is_string(value)) {
        text_append(text, "%s", json_string_value(value));
    } else if (is_vector(value)) {
        for (size_t index = 0; index < json_array_size(value); index++) {
            text_append(text, "%s", index ? "_" : "");
            append_number(text, json_array_get(value, index));
        }
    } else {
        char *json = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_SORT_KEYS |
                                           JSON_REAL_PRECISION(15));
        text_append(text, "%s", json ? json : "");
        text->failed = text->failed || !json;
        free(json);
    }
}

static char *take(Text *name) {
    char *string = NULL;
    text_take(name, &string, NULL);
    return string;
}

char *naming_value(const json_t *value) {
    Text spelt = {0};
    spell(&spelt, value);
    const char *text = text_string(&spelt);
    Text name = {.failed = spelt.failed};
    append_likeness(&name, text, LONGEST_VALUE);
    if (spelt.length == 0 || spelt.length > LONGEST_VALUE || text[strspn(text, plain)]) {
        append_checksum(&name, text);
    }
    text_free(&spelt);
    return take(&name);
}

char *naming_part(const char *path, const char *value_name) {
    Text part = {0};
    append_likeness(&part, path, LONGEST_PATH);
    text_append(&part, "=%s", value_name);
    return take(&part);
}

/* By their paths only. The sort is stable, as two paths may have one likeness. */
static void sort_parts(char **parts, size_t count) {
    for (size_t sorted = 1; sorted < count; sorted++) {
        for (char **part = parts + sorted;
             part > parts && strncmp(part[-1], part[0], strcspn(part[0], "=") + 1) > 0; part--) {
            char *later = part[-1];
            part[-1] = part[0];
            part[0] = later;
        }
    }
}

char *naming_case(char **parts, size_t count) {
    sort_parts(parts, count);
    Text whole = {0};
    for (size_t index = 0; index < count; index++) {
        text_append(&whole, "%s%s", index ? "," : "", parts[index]);
    }
    if (whole.length <= LONGEST_NAME) {
        return take(&whole);
    }

    Text name = {.failed = whole.failed};
    text_append_bytes(&name, whole.data, string_fit(whole.data, LONGEST_NAME));
    append_checksum(&name, whole.data);
    text_free(&whole);
    return take(&name);
}
