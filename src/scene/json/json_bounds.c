#include "scene/json/json_bounds.h"

#include "base/limits.h"

#include <stdbool.h>

size_t json_quoted_length(const char *text) {
    const char *at = text + 1;
    for (; *at && *at != '"'; at++) {
        at += *at == '\\' && at[1];
    }
    return (size_t)(at - text) + (*at == '"');
}

flurry_status json_check_bounds(const char *source, const char *text, size_t most_objects,
                                flurry_error *error) {
    size_t objects[DEEPEST_JSON + 2] = {0}; /* so far, inside each bracket that is open */
    size_t values = 0;
    size_t line = 1;
    int depth = 0;
    for (const char *at = text; *at; at += *at == '"' ? json_quoted_length(at) : 1) {
        const bool opens = *at == '{' || *at == '[';
        line += *at == '\n';
        depth -= (*at == '}' || *at == ']') && depth > 0;
        if (*at == '{' && ++objects[depth] > most_objects) {
            return FAIL(error, FLURRY_BAD_INPUT,
                        "%s:%zu: a list may have at most %zu entities or other objects", source,
                        line, most_objects);
        }
        if ((opens || *at == ',') && ++values > MOST_JSON_VALUES) {
            return FAIL(error, FLURRY_BAD_INPUT, "%s:%zu: a file may have at most %d values",
                        source, line, MOST_JSON_VALUES);
        }
        if (opens) {
            objects[++depth] = 0;
        }
        if (depth > DEEPEST_JSON) {
            return FAIL(error, FLURRY_BAD_INPUT, "%s:%zu: brackets may nest at most %d deep",
                        source, line, DEEPEST_JSON);
        }
    }
    return FLURRY_OK;
}
