#include "scene/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

size_t reader_enter(Reader *reader, const char *key) {
    const size_t mark = strlen(reader->path);
    snprintf(reader->path + mark, sizeof reader->path - mark, "%s%s", mark ? "." : "", key);
    return mark;
}

void reader_leave(Reader *reader, size_t mark) {
    reader->path[mark] = '\0';
}

/* The last override that set the present path, or something that holds it. */
static const char *override_in_force(const Reader *reader) {
    for (size_t index = reader->override_count; index-- > 0;) {
        const char *override = reader->overrides[index];
        const size_t length = strcspn(override, "=");
        if (strncmp(override, reader->path, length) == 0 &&
            (reader->path[length] == '\0' || reader->path[length] == '.')) {
            return override;
        }
    }
    return NULL;
}

void reader_complain(const Reader *reader, const char *format, ...) {
    char cause[sizeof(flurry_error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    const char *override = override_in_force(reader);
    error_set(reader->error, "%s%s: %s%s%s", override ? "--set " : "",
              override ? override : reader->source, reader->path, *reader->path ? ": " : "", cause);
}

Label reader_quote(const json_t *value) {
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
    const int longest = 40;
    Label label;
    snprintf(label.text, sizeof label.text, "%.*s%s", longest, text ? text : "?",
             text && strlen(text) > (size_t)longest ? "..." : "");
    free(text);
    return label;
}
