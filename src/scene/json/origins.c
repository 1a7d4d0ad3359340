#include "scene/json/origins.h"

#include "base/text.h"
#include "scene/json/json_members.h"

#include <string.h>

static const char origins_key[] = "\001origins";

bool is_origins_key(const char *key) {
    return string_equal(key, origins_key);
}

bool origin_set(json_t *object, const char *key, json_t *origin) {
    if (!json_is_object(json_object_get(object, origins_key))) {
        json_object_set_new(object, origins_key, json_object());
    }
    return json_object_set(json_object_get(object, origins_key), key, origin) == 0;
}

json_t *origin_of(const json_t *object, const char *key) {
    return json_object_get(json_object_get(object, origins_key), key);
}

/* Names and keys may hold dots, so the longest one that starts the path wins. */
typedef struct Step {
    const json_t *value;
    size_t length;
    const json_t *origin;
} Step;

static void offer(Step *step, const char *path, const char *name, const json_t *value,
                  const json_t *origin) {
    const size_t length = name ? strlen(name) : 0;
    if (length > step->length && strncmp(path, name, length) == 0 &&
        (path[length] == '.' || path[length] == '\0')) {
        *step = (Step){value, length, origin};
    }
}

static Step step_into(const json_t *node, const char *path) {
    Step step = {0};
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)node, key, value) {
        offer(&step, path, key, value, origin_of(node, key));
    }
    for (size_t index = 0; index < json_array_size(node); index++) {
        const json_t *item = json_array_get(node, index);
        const Label number = label_format("%zu", index);
        offer(&step, path, json_text_at(item, "name"), item, origin_of(item, "name"));
        offer(&step, path, number.text, item, NULL);
    }
    return step;
}

const char *origin_at(const json_t *root, const char *path) {
    const json_t *origin = NULL;
    for (Step step = step_into(root, path); step.value; step = step_into(step.value, path)) {
        origin = step.origin ? step.origin : origin;
        path += step.length + (path[step.length] == '.');
    }
    return json_string_value(origin);
}

json_t *without_origins(json_t *value) {
    if (!json_is_object(value) && !json_is_array(value)) {
        return json_incref(value);
    }
    json_t *copy = json_is_object(value) ? json_object() : json_array();
    bool done = copy != NULL;
    const char *key;
    json_t *member;
    json_object_foreach(value, key, member) {
        done = done && (is_origins_key(key) ||
                        json_object_set_new_nocheck(copy, key, without_origins(member)) == 0);
    }
    for (size_t index = 0; done && index < json_array_size(value); index++) {
        done = json_array_append_new(copy, without_origins(json_array_get(value, index))) == 0;
    }
    if (!done) {
        json_decref(copy);
    }
    return done ? copy : NULL;
}
