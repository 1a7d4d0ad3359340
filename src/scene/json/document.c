#include "scene/json/document.h"

#include "base/encoding.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/maths.h"
#include "scene/json/json_bounds.h"
#include "scene/json/origins.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* What follows the comment at `at`; `at` itself if none starts there, or if it never ends. */
static char *skip_comment(char *at) {
    if (at[0] == '/' && at[1] == '/') {
        return at + strcspn(at, "\r\n");
    }
    char *end = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    return end ? end + 2 : at;
}

/* Leaves strict JSON with every value in its line and column. */
static void make_strict(char *at) {
    char *last = NULL; /* the last character that was not blank */
    bool follows_value = false;
    while (*at) {
        for (const char *end = skip_comment(at); at < end; at++) {
            *at = isspace((unsigned char)*at) ? *at : (char)' ';
        }
        if (*at == '\r' && at[1] != '\n') {
            *at = '\n';
        }
        if ((*at == '}' || *at == ']') && last && *last == ',' && follows_value) {
            *last = ' ';
        }
        if (skip_comment(at) != at || !*at) {
            continue;
        }
        if (!isspace((unsigned char)*at)) {
            follows_value = last && !strchr("[{,", *last);
            last = at;
        }
        *at = (char)tolower((unsigned char)*at);
        at += *at == '"' ? json_quoted_length(at) : 1;
    }
}

/* jansson keeps an object's order, so the keys of a walk through the tree meet the text's colons
 * one for one. */
typedef struct Walk {
    const char *source;
    char *at;
    int line;
    flurry_error *error;
} Walk;

static void pass_colon(Walk *walk) {
    while (*walk->at != ':') {
        walk->line += *walk->at == '\n';
        walk->at += *walk->at == '"' ? json_quoted_length(walk->at) : 1;
    }
    walk->at++;
}

static flurry_status make_absolute(const Walk *walk, json_t *path) {
    char *absolute = path_beside(walk->source, json_string_value(path));
    const bool stored = absolute && json_string_set(path, absolute) == 0;
    free(absolute);
    return stored ? FLURRY_OK
                  : FAIL(walk->error, FLURRY_BAD_INPUT, "%s: the path of its folder is not UTF-8",
                         walk->source);
}

static flurry_status tidy(Walk *walk, json_t *value);

static flurry_status add_member(Walk *walk, json_t *object, const char *key, json_t *value) {
    if (json_object_get(object, key) || is_origins_key(key)) {
        return FAIL(walk->error, FLURRY_BAD_INPUT,
                    "%s:%d: the key \"%s\" is there twice, in different letter case", walk->source,
                    walk->line, key);
    }
    char *place = string_format("%s:%d", walk->source, walk->line);
    json_t *origin = json_string_nocheck(place);
    const bool stored = json_object_set(object, key, value) == 0 && origin_set(object, key, origin);
    json_decref(origin);
    free(place);
    TRY(stored ? FLURRY_OK : FAIL_MEMORY(walk->error));
    const bool is_file = string_equal(key, "file");
    for (size_t index = 0; is_file && index < json_array_size(value); index++) {
        json_t *tile = json_array_get(value, index);
        TRY(json_string_length(tile) > 0 ? make_absolute(walk, tile) : FLURRY_OK);
    }
    const bool is_path = is_file && json_string_length(value) > 0;
    return is_path ? make_absolute(walk, value) : tidy(walk, value);
}

static flurry_status tidy_object(Walk *walk, json_t *object) {
    json_t *written = json_copy(object);
    flurry_status status = written ? FLURRY_OK : FAIL_MEMORY(walk->error);
    json_object_clear(object);
    for (void *at = json_object_iter(written); !status && at;
         at = json_object_iter_next(written, at)) {
        char *key = string_format("%s", json_object_iter_key(at));
        if (key && !strchr(key, '.')) {
            string_to_lower(key);
        }
        pass_colon(walk);
        status = key ? add_member(walk, object, key, json_object_iter_value(at))
                     : FAIL_MEMORY(walk->error);
        free(key);
    }
    json_decref(written);
    return status;
}

static flurry_status tidy(Walk *walk, json_t *value) {
    for (size_t index = 0; index < json_array_size(value); index++) {
        TRY(tidy(walk, json_array_get(value, index)));
    }
    return json_is_object(value) ? tidy_object(walk, value) : FLURRY_OK;
}

static const char *likely_cause(const json_error_t *cause) {
    if (strstr(cause->text, "end of file") && !strstr(cause->text, "end of file expected")) {
        return "; the file is cut short, or a bracket or quote is not closed";
    }
    return strstr(cause->text, "invalid escape") ? "; write / for \\ in a path" : "";
}

static flurry_status parse_text(const char *source, Text *text, json_t **root,
                                flurry_error *error) {
    if (text->data) {
        make_strict(text->data);
    }
    const char first = text_string(text)[strspn(text_string(text), " \t\r\n")];
    if (first != '{') {
        return FAIL(error, FLURRY_BAD_INPUT, "%s: a scene is an object {...} in JSON, but %s",
                    source,
                    first == '[' ? "this is a list"
                    : first      ? "this is some other text"
                                 : "the file holds nothing");
    }
    TRY(json_check_bounds(source, text->data, MOST_ENTITIES, error));
    json_error_t cause;
    *root = json_loads(text->data, JSON_REJECT_DUPLICATES, &cause);
    if (!*root) {
        return FAIL(error, FLURRY_BAD_INPUT, "%s:%d:%d: not valid JSON: %s%s", source, cause.line,
                    max_int(cause.column, 1), cause.text, likely_cause(&cause));
    }
    return tidy(&(Walk){source, text->data, 1, error}, *root);
}

flurry_status document_parse(const char *source, const char *bytes, size_t count, json_t **root,
                             flurry_error *error) {
    *root = NULL;
    Text text = {0};
    flurry_status status = text_decode(NULL, source, bytes, count, &text, error);
    status = status ? status : parse_text(source, &text, root, error);
    text_free(&text);
    if (status) {
        json_decref(*root);
        *root = NULL;
    }
    return status;
}

flurry_status document_load(const char *path, json_t **root, flurry_error *error) {
    *root = NULL;
    Text bytes = {0};
    flurry_status status = file_read(path, MOST_TEXT_BYTES, &bytes, error);
    status = status ? status : document_parse(path, bytes.data, bytes.length, root, error);
    text_free(&bytes);
    return status;
}
