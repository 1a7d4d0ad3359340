/* Members of JSON objects, where they may be missing or of another type. */
#ifndef SCENE_JSON_JSON_MEMBERS_H
#define SCENE_JSON_JSON_MEMBERS_H

#include <jansson.h>
#include <math.h>

/* NULL unless it is a string. */
static inline const char *json_text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

/* NaN unless it is a number. */
static inline double json_number_at(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

/* Does nothing if there is none. */
static inline void json_copy_member(json_t *to, const json_t *from, const char *key) {
    json_object_set(to, key, json_object_get(from, key));
}

#endif
