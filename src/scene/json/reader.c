#include "scene/json/reader.h"

#include "scene/json/origins.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

size_t reader_enter(Reader *reader, const char *key) {
    const size_t mark = strlen(reader->path);
    snprintf(reader->path + mark, sizeof reader->path - mark, "%s%s", mark ? "." : "", key);
    return mark;
}

size_t reader_enter_index(Reader *reader, size_t index) {
    return reader_enter(reader, label_format("%zu", index).text);
}

void reader_leave(Reader *reader, size_t mark) {
    reader->path[mark] = '\0';
}

Reader reader_at(const Reader *reader, const json_t *object, const char *key) {
    Reader at = *reader;
    at.origin = json_string_value(origin_of(object, key));
    reader_enter(&at, key);
    return at;
}

void reader_complain(const Reader *reader, const char *format, ...) {
    char cause[sizeof(flurry_error)];
    FORMAT_INTO(cause, format);

    const char *origin = reader->origin ? reader->origin : origin_at(reader->written, reader->path);
    error_set(reader->error, "%s: %s%s%s", origin ? origin : reader->source, reader->path,
              *reader->path ? ": " : "", cause);
}

Label reader_quote(const json_t *value) {
    json_t *plain = without_origins((json_t *)value);
    char *text = json_dumps(plain, JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
    const int longest = 40;
    const Label label = label_format("%.*s%s", longest, text ? text : "?",
                                     text && strlen(text) > (size_t)longest ? "..." : "");
    free(text);
    json_decref(plain);
    return label;
}
