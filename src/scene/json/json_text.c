#include "scene/json/json_text.h"

#include <stdlib.h>
#include <string.h>

enum { INDENT = 2 };

static bool reads_back(const char *written, const json_t *value) {
    json_t *again = json_loads(written, JSON_DECODE_ANY, NULL);
    const bool same = json_equal(again, value);
    json_decref(again);
    return same;
}

static void append_scalar(Text *text, const json_t *value) {
    char *written = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    if (written && json_is_real(value) && !reads_back(written, value)) {
        free(written);
        written = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(17));
    }
    text->failed = text->failed || !written;
    text_append(text, "%s", written ? written : "");
    free(written);
}

static void append_value(Text *text, const json_t *value, int indent);

static void append_array(Text *text, const json_t *array, int indent) {
    const bool on_one_line = !json_array_size(array) || json_is_number(json_array_get(array, 0));
    text_append(text, "[");
    for (size_t index = 0; index < json_array_size(array); index++) {
        if (on_one_line) {
            text_append(text, "%s", index ? ", " : "");
        } else {
            text_append(text, "%s\n%*s", index ? "," : "", indent + INDENT, "");
        }
        append_value(text, json_array_get(array, index), indent + INDENT);
    }
    text_append(text, "%s%*s]", on_one_line ? "" : "\n", on_one_line ? 0 : indent, "");
}

static void append_object(Text *text, json_t *object, int indent) {
    const char *joint = "";
    text_append(text, "{");
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        json_t *key = json_string(json_object_iter_key(at));
        text_append(text, "%s\n%*s", joint, indent + INDENT, "");
        append_scalar(text, key);
        text_append(text, ": ");
        append_value(text, json_object_iter_value(at), indent + INDENT);
        json_decref(key);
        joint = ",";
    }
    text_append(text, "%s%*s}", *joint ? "\n" : "", *joint ? indent : 0, "");
}

static void append_value(Text *text, const json_t *value, int indent) {
    if (json_is_object(value)) {
        append_object(text, (json_t *)value, indent);
    } else if (json_is_array(value)) {
        append_array(text, value, indent);
    } else {
        append_scalar(text, value);
    }
}

void json_text_append(Text *text, const json_t *value) {
    append_value(text, value, 0);
    text_append(text, "\n");
}

/* In bytes; 0 if none begins there. */
static size_t character_length(const char *text) {
    enum { LONGEST = 4 };
    for (size_t length = 1; length <= strnlen(text, LONGEST); length++) {
        json_t *character = json_stringn(text, length);
        if (character) {
            json_decref(character);
            return length;
        }
    }
    return 0;
}

json_t *json_of_any_text(const char *text) {
    json_t *string = json_string(text);
    if (string || !text) {
        return string;
    }
    Text mended = {0};
    while (*text) {
        const size_t length = character_length(text);
        text_append(&mended, length ? "%.*s" : "\uFFFD", (int)length, text);
        text += length ? length : 1;
    }
    string = mended.failed ? NULL : json_string(text_string(&mended));
    text_free(&mended);
    return string;
}
