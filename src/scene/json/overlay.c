#include "scene/json/overlay.h"

#include "base/text.h"
#include "scene/json/json_members.h"

static const char *name_of(const json_t *entity) {
    return json_text_at(entity, "name");
}

static json_t *kept_if(bool done, json_t *value) {
    if (!done) {
        json_decref(value);
    }
    return done ? value : NULL;
}

static json_t *overlay_entities(json_t *lower, json_t *upper) {
    json_t *merged = json_copy(lower);
    json_t *index_by_name = json_object();
    bool done = merged && index_by_name;
    for (size_t index = 0; done && index < json_array_size(lower); index++) {
        const char *name = name_of(json_array_get(lower, index));
        done =
            !name || json_object_set_new(index_by_name, name, json_integer((json_int_t)index)) == 0;
    }
    for (size_t index = 0; done && index < json_array_size(upper); index++) {
        json_t *entity = json_array_get(upper, index);
        const json_t *namesake = json_object_get(index_by_name, name_of(entity));
        if (namesake) {
            const size_t at = (size_t)json_integer_value(namesake);
            done = json_array_set_new(merged, at, overlay(json_array_get(lower, at), entity)) == 0;
            /* A second use of the name is a duplicate, to be reported as one. */
            json_object_del(index_by_name, name_of(entity));
        } else {
            done = json_array_append(merged, entity) == 0;
        }
    }
    json_decref(index_by_name);
    return kept_if(done, merged);
}

json_t *overlay(json_t *lower, json_t *upper) {
    if (!json_is_object(lower) || !json_is_object(upper)) {
        return json_incref(upper);
    }
    json_t *merged = json_copy(lower);
    bool done = merged != NULL;
    const char *key;
    json_t *value;
    json_object_foreach(upper, key, value) {
        json_t *below = json_object_get(lower, key);
        const bool by_name = json_is_array(below) && json_is_array(value) &&
                             (string_equal(key, "entities") || string_equal(key, "children"));
        done = done && json_object_set_new_nocheck(merged, key,
                                                   by_name ? overlay_entities(below, value)
                                                           : overlay(below, value)) == 0;
    }
    return kept_if(done, merged);
}
