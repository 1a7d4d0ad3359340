#include "entities/names.h"

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static EntityHandle unpacked(const json_t *number) {
    return handle_from_number((uint64_t)json_integer_value(number));
}

static unsigned long number_at(const json_t *numbered, size_t index) {
    return (unsigned long)json_integer_value(json_array_get(json_array_get(numbered, index), 0));
}

static bool add_number(NameIndex *names, const char *name, size_t stem_length,
                       EntityHandle entity) {
    if (!json_object_getn(names->stems, name, stem_length)) {
        json_object_setn_new_nocheck(names->stems, name, stem_length, json_array());
    }
    json_t *numbered = json_object_getn(names->stems, name, stem_length);
    const unsigned long number = strtoul(name + stem_length + 1, NULL, 10);
    size_t place = json_array_size(numbered);
    while (place > 0 && number_at(numbered, place - 1) > number) {
        place--;
    }
    return json_array_insert_new(
               numbered, place,
               json_pack("[II]", (json_int_t)number, (json_int_t)handle_to_number(entity))) == 0;
}

bool names_add(NameIndex *names, const char *name, EntityHandle entity) {
    names->handles = names->handles ? names->handles : json_object();
    names->stems = names->stems ? names->stems : json_object();
    bool done = json_object_set_new_nocheck(
                    names->handles, name, json_integer((json_int_t)handle_to_number(entity))) == 0;
    for (const char *mark = strchr(name, '_'); done && mark; mark = strchr(mark + 1, '_')) {
        done = !isdigit((unsigned char)mark[1]) ||
               add_number(names, name, (size_t)(mark - name), entity);
    }
    return done;
}

/* Its numbers are dropped when they are next looked at. */
void names_remove(NameIndex *names, const char *name) {
    json_object_del(names->handles, name);
}

EntityHandle names_find(const NameIndex *names, const char *name) {
    return unpacked(json_object_get(names->handles, name));
}

unsigned long names_last_number(NameIndex *names, const EntityStore *store, const char *stem) {
    json_t *numbered = json_object_get(names->stems, stem);
    for (size_t count = json_array_size(numbered); count > 0; count--) {
        if (store_is_alive(store,
                           unpacked(json_array_get(json_array_get(numbered, count - 1), 1)))) {
            return number_at(numbered, count - 1);
        }
        json_array_remove(numbered, count - 1);
    }
    return 0;
}

void names_free(NameIndex *names) {
    json_decref(names->handles);
    json_decref(names->stems);
}
