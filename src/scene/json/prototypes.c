#include "scene/json/prototypes.h"

#include "base/array.h"
#include "base/limits.h"
#include "scene/json/origins.h"

#include <stdlib.h>

json_t *prototype_named(const json_t *prototypes, const char *name) {
    json_t *prototype = json_object_get(prototypes, name);
    if (name && !prototype) {
        char *lower = string_format("%s", name);
        prototype = lower ? json_object_get(prototypes, string_to_lower(lower)) : NULL;
        free(lower);
    }
    return prototype && !is_origins_key(name) && json_is_object(prototype) ? prototype : NULL;
}

flurry_status prototype_refuse(const Reader *reader, json_t *prototypes, const json_t *entity) {
    const json_t *name = json_object_get(entity, "prototype");
    const Reader at = reader_at(reader, entity, "prototype");
    if (!json_is_string(name)) {
        return REFUSE_VALUE(&at, "a prototype's name", name);
    }
    Nearest nearest = {.wanted = json_string_value(name)};
    for (void *member = json_object_iter(prototypes); member;
         member = json_object_iter_next(prototypes, member)) {
        if (!is_origins_key(json_object_iter_key(member))) {
            nearest_offer(&nearest, json_object_iter_key(member));
        }
    }
    return nearest.name
               ? REFUSE(&at, "no prototype is named \"%s\"; the nearest is \"%s\"", nearest.wanted,
                        nearest.name)
               : REFUSE(&at, "no prototype is named \"%s\"; the scene has none", nearest.wanted);
}

/* Something that prototypes multiply. */
typedef struct Tally {
    const char *name;
    int most;
    double (*of)(const json_t *entity); /* what it adds to its prototype and its children */
} Tally;

static double entities_of(const json_t *entity) {
    return !json_is_string(json_object_get(entity, "prototype"));
}

/* A long text counts as the values that would take its room. */
static double values_of(const json_t *value) {
    enum { BYTES_A_VALUE = 64 };
    double count = 1 + (double)json_string_length(value) / BYTES_A_VALUE;
    for (size_t index = 0; index < json_array_size(value); index++) {
        count += values_of(json_array_get(value, index));
    }
    const char *key;
    json_t *member;
    json_object_foreach((json_t *)value, key, member) {
        count += string_equal(key, "children") || is_origins_key(key) ? 0 : values_of(member);
    }
    return count;
}

static const Tally tallies[] = {{"entities", MOST_ENTITIES, entities_of},
                                {"values", MOST_JSON_VALUES, values_of}};

typedef struct Census {
    Reader *reader;
    const Tally *tally;
    json_t *prototypes;
    json_t *sizes;                     /* how many each prototype makes, once that is known */
    const char *chain[DEEPEST_FAMILY]; /* the prototypes being counted */
    int depth;
} Census;

static flurry_status refuse_chain(const Census *census, const json_t *user, const char *name,
                                  const char *cause) {
    Text chain = {0};
    for (int link = 0; link < census->depth; link++) {
        text_append(&chain, "%s -> ", census->chain[link]);
    }
    const Reader at = reader_at(census->reader, user, "prototype");
    reader_complain(&at, "%s: %s%s", cause, text_string(&chain), name);
    text_free(&chain);
    return FLURRY_BAD_INPUT;
}

static flurry_status count_family(Census *census, const json_t *entity, double *count);

static flurry_status count_prototype(Census *census, const json_t *user, const char *name,
                                     double *count) {
    const json_t *prototype = prototype_named(census->prototypes, name);
    if (!prototype) {
        return prototype_refuse(census->reader, census->prototypes, user);
    }
    *count = json_number_value(json_object_get(census->sizes, name));
    if (*count > 0) {
        return FLURRY_OK;
    }
    for (int link = 0; link < census->depth; link++) {
        if (prototype_named(census->prototypes, census->chain[link]) == prototype) {
            return refuse_chain(census, user, name, "the prototypes form a cycle");
        }
    }
    if (census->depth == DEEPEST_FAMILY) {
        return refuse_chain(census, user, name, "the prototypes nest too deep");
    }
    census->chain[census->depth++] = name;
    TRY(count_family(census, prototype, count));
    census->depth--;
    *count = *count < 1e100 ? *count : 1e100;
    return json_object_set_new(census->sizes, name, json_real(*count)) == 0
               ? FLURRY_OK
               : FAIL_MEMORY(census->reader->error);
}

static flurry_status count_list(Census *census, const json_t *list, double *count) {
    for (size_t index = 0; index < json_array_size(list); index++) {
        double family = 0;
        TRY(count_family(census, json_array_get(list, index), &family));
        *count += family;
    }
    return FLURRY_OK;
}

/* At most: a child that overrides one of its prototype's is counted again. */
static flurry_status count_family(Census *census, const json_t *entity, double *count) {
    const json_t *prototype = json_object_get(entity, "prototype");
    *count = 0;
    if (prototype && !json_is_null(prototype)) {
        TRY(count_prototype(census, entity, json_string_value(prototype), count));
    }
    *count += census->tally->of(entity);
    return count_list(census, json_object_get(entity, "children"), count);
}

static flurry_status take_census(Census *census, const json_t *entities) {
    Reader *reader = census->reader;
    const size_t mark = reader_enter(reader, "prototypes");
    if (census->prototypes && !json_is_object(census->prototypes)) {
        return REFUSE_VALUE(reader, "an object {\"NAME\": {...}} or a file's path",
                            census->prototypes);
    }
    const char *name;
    json_t *prototype;
    double count = 0;
    json_object_foreach(census->prototypes, name, prototype) {
        const size_t inner = reader_enter(reader, name);
        if (json_is_object(prototype) && !is_origins_key(name)) {
            TRY(count_prototype(census, prototype, name, &count));
        } else if (!json_is_object(prototype) && !json_is_null(prototype)) {
            return REFUSE_VALUE(reader, "an entity {...}", prototype);
        }
        reader_leave(reader, inner);
    }
    reader_leave(reader, mark);
    reader_enter(reader, "entities");
    count = 0;
    TRY(count_list(census, entities, &count));
    if (count > census->tally->most) {
        return REFUSE(reader,
                      "with their prototypes and children they come to %.6g %s, but a scene "
                      "may have at most %d",
                      count, census->tally->name, census->tally->most);
    }
    reader_leave(reader, mark);
    return FLURRY_OK;
}

flurry_status prototypes_check(Reader *reader, json_t *prototypes, const json_t *entities) {
    flurry_status status = FLURRY_OK;
    for (size_t index = 0; !status && index < COUNT_OF(tallies); index++) {
        Census census = {.reader = reader,
                         .tally = &tallies[index],
                         .prototypes = json_is_null(prototypes) ? NULL : prototypes,
                         .sizes = json_object()};
        status = census.sizes ? take_census(&census, entities) : FAIL_MEMORY(reader->error);
        json_decref(census.sizes);
    }
    return status;
}
