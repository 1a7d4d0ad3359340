#include "scene/override.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* The entity whose name starts `path`. Names may hold dots, so the longest one wins. */
static flurry_status enter_entity(json_t **node, char **path, flurry_error *error) {
    const json_t *list = *node;
    size_t longest = 0;
    Nearest nearest = {.wanted = *path};
    for (size_t index = 0; index < json_array_size(list); index++) {
        json_t *entity = json_array_get(list, index);
        const char *name = json_string_value(json_object_get(entity, "name"));
        const size_t length = name ? strlen(name) : 0;
        if (length > longest && strncmp(*path, name, length) == 0 && (*path)[length] == '.') {
            longest = length;
            *node = entity;
        }
        if (name) {
            nearest_offer(&nearest, name);
        }
    }
    if (longest) {
        *path += longest + 1;
        return FLURRY_OK;
    }
    if (!nearest.name) {
        return FAIL(error, FLURRY_BAD_INPUT, "there is no entity here to change");
    }
    return FAIL(error, FLURRY_BAD_INPUT,
                "expected an entity's name and one of its keys, as in entities.%s.position",
                nearest.name);
}

/* Steps into the value of `key`, first making it an object if it is missing or a bare switch. */
static flurry_status enter_key(json_t **node, const char *key, flurry_error *error) {
    json_t *child = json_object_get(*node, key);
    if (!child || json_is_boolean(child)) {
        child = child ? json_pack("{so}", "on", child) : json_object();
        if (json_object_set_new(*node, key, child) != 0) {
            return FAIL(error, FLURRY_BAD_INPUT, "\"%s\" cannot be a key", key);
        }
    }
    if (!json_is_object(child) && !(json_is_array(child) && string_equal(key, "entities"))) {
        return FAIL(error, FLURRY_BAD_INPUT, "\"%s\" has no keys inside it; set it as a whole",
                    key);
    }
    *node = child;
    return FLURRY_OK;
}

static flurry_status parse_value(const char *text, json_t **value, flurry_error *error) {
    json_error_t cause;
    *value = json_loads(text, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &cause);
    if (!*value && *text && strchr("[{\"", *text)) {
        return FAIL(error, FLURRY_BAD_INPUT, "the value is not valid JSON: %s", cause.text);
    }
    if (!*value) {
        *value = json_string(text);
    }
    return *value ? FLURRY_OK : FAIL(error, FLURRY_BAD_INPUT, "the value is not UTF-8");
}

static flurry_status apply(json_t *node, char *path, flurry_error *error) {
    char *equals = strchr(path, '=');
    if (!equals || equals == path) {
        return FAIL(error, FLURRY_BAD_INPUT, "expected PATH=VALUE, such as wind.speed=12");
    }
    *equals = '\0';
    for (char *dot; (dot = strchr(path, '.'));) {
        *dot = '\0';
        TRY(enter_key(&node, path, error));
        path = dot + 1;
        if (json_is_array(node)) {
            TRY(enter_entity(&node, &path, error));
        }
    }
    json_t *value = NULL;
    TRY(parse_value(equals + 1, &value, error));
    if (json_is_null(value) && json_object_del(node, path) == 0) {
        return FLURRY_OK;
    }
    return json_object_set_new(node, path, value) == 0
               ? FLURRY_OK
               : FAIL(error, FLURRY_BAD_INPUT, "\"%s\" cannot be a key", path);
}

flurry_status override_apply(json_t *root, const char *override, flurry_error *error) {
    char *copy = string_format("%s", override);
    const flurry_status status = copy ? apply(root, copy, error) : FAIL_MEMORY(error);
    free(copy);
    if (status) {
        error_prefix(error, "--set %s", override);
    }
    return status;
}
