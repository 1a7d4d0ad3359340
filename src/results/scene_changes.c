#include "results/comparison.h"

#include <stdlib.h>

/* The list as an object, by its items' names. */
static json_t *by_name(const json_t *entities) {
    json_t *named = json_object();
    for (size_t index = 0; index < json_array_size(entities); index++) {
        json_t *entity = json_array_get(entities, index);
        const char *name = json_string_value(json_object_get(entity, "name"));
        json_object_set(named, name ? name : "", entity);
    }
    return named;
}

static void compare_objects(json_t *changes, const char *path, json_t *a, json_t *b);

static void compare_member(json_t *changes, const char *path, const char *key, json_t *a,
                           json_t *b) {
    /* What a run is called, and what it writes, changes no snow. */
    if (json_equal(a, b) ||
        (!*path && (string_equal(key, "name") || string_equal(key, "output")))) {
        return;
    }
    char *inner = string_format("%s%s%s", path, *path ? "." : "", key);
    if (inner && string_equal(inner, "entities")) {
        json_t *named[] = {by_name(a), by_name(b)};
        compare_objects(changes, inner, named[0], named[1]);
        json_decref(named[0]);
        json_decref(named[1]);
    } else if (inner && json_is_object(a) && json_is_object(b)) {
        compare_objects(changes, inner, a, b);
    } else if (!json_is_number(a) || !json_is_number(b) ||
               json_number_value(a) != json_number_value(b)) {
        json_array_append_new(changes, json_pack("{ss sO? sO?}", "path", inner, "a", a, "b", b));
    }
    free(inner);
}

static void compare_objects(json_t *changes, const char *path, json_t *a, json_t *b) {
    const char *key;
    json_t *value;
    json_object_foreach(a, key, value) {
        compare_member(changes, path, key, value, json_object_get(b, key));
    }
    json_object_foreach(b, key, value) {
        if (!json_object_get(a, key)) {
            compare_member(changes, path, key, NULL, value);
        }
    }
}

json_t *scene_changes(json_t *a, json_t *b) {
    json_t *changes = json_array();
    compare_objects(changes, "", a, b);
    return changes;
}
