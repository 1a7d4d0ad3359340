#include "scene/json/flatten.h"

#include "base/array.h"
#include "base/limits.h"
#include "scene/json/json_members.h"
#include "scene/json/origins.h"
#include "scene/json/overlay.h"
#include "scene/json/prototypes.h"
#include "scene/registry.h"
#include "scene/tables/tables.h"

#include <stdlib.h>

typedef struct Flattening {
    Reader *reader;
    json_t *prototypes;
    Overrides overrides;
    bool *applied;  /* an override */
    json_t *taken;  /* by name, the entity in the list, or null for one that is still to come */
    size_t unnamed; /* so far */
    json_t *flat;
} Flattening;

/* Where in its family an entity stands. */
typedef struct Place {
    json_t *parent; /* its name */
    bool inherited; /* it comes from a prototype */
    size_t number;  /* among its parent's children, from 1 */
    int depth;
} Place;

static bool reserve_names(json_t *taken, const json_t *list) {
    bool done = true;
    for (size_t index = 0; done && index < json_array_size(list); index++) {
        const json_t *entity = json_array_get(list, index);
        const char *name = json_text_at(entity, "name");
        done = (!name || json_object_set(taken, name, json_null()) == 0) &&
               reserve_names(taken, json_object_get(entity, "children"));
    }
    return done;
}

/* The key that says best what an entity is. */
static const char *telling_key(const Parameter *table, const json_t *entity) {
    if (json_text_at(entity, "prototype")) {
        return "prototype";
    }
    for (const Parameter *row = table; row->name; row++) {
        if (row->type == PARAMETER_GROUP && json_object_get(entity, row->name)) {
            return row->name;
        }
    }
    return "entity";
}

static json_t *make_name(Flattening *work, const json_t *entity, const Place *place) {
    const char *given = json_text_at(entity, "name");
    const char *key = telling_key(registry_entity_table(work->reader->registry), entity);
    const char *kind = string_equal(key, "prototype") ? json_text_at(entity, key) : key;
    if (place->inherited) {
        const char *parent = json_string_value(place->parent);
        return given ? json_sprintf("%s/%s", parent, given)
                     : json_sprintf("%s/%s_%zu", parent, kind, place->number);
    }
    json_t *name = given ? json_incref(json_object_get(entity, "name")) : NULL;
    while (!given && (!name || json_object_get(work->taken, json_string_value(name)))) {
        json_decref(name);
        name = json_sprintf("%s_%zu", kind, ++work->unnamed);
        if (!name) {
            break;
        }
    }
    return name;
}

static flurry_status check_name(const Reader *reader, const json_t *entity) {
    const json_t *name = json_object_get(entity, "name");
    if (name && json_string_length(name) == 0) {
        const Reader at = reader_at(reader, entity, "name");
        return REFUSE_VALUE(&at, "some text in quotes", name);
    }
    return FLURRY_OK;
}

static flurry_status give_name(Flattening *work, json_t *entity, const Place *place) {
    TRY(check_name(work->reader, entity));
    const bool given = json_text_at(entity, "name") != NULL;
    json_t *origin = origin_of(
        entity,
        given ? "name" : telling_key(registry_entity_table(work->reader->registry), entity));
    const bool stored = json_object_set_new(entity, "name", make_name(work, entity, place)) == 0 &&
                        (given || !origin || origin_set(entity, "name", origin));
    return stored ? FLURRY_OK : FAIL_MEMORY(work->reader->error);
}

static flurry_status apply_overrides(Flattening *work, json_t *entity) {
    for (size_t index = 0; index < work->overrides.count; index++) {
        const char *override = work->overrides.at[index];
        if (override_is_for(override, json_text_at(entity, "name"),
                            registry_entity_table(work->reader->registry))) {
            work->applied[index] = true;
            TRY(override_entity(entity, override, work->reader->error));
            TRY(check_name(work->reader, entity));
        }
    }
    return FLURRY_OK;
}

/* Lays the entity over its prototype, which lies over its own. `inherited` counts the children,
 * at the head of the list, that come from them. */
static flurry_status apply_prototype(Flattening *work, json_t **entity, size_t *inherited) {
    const json_t *name = json_object_get(*entity, "prototype");
    *inherited = 0;
    if (!name || json_is_null(name)) {
        return FLURRY_OK;
    }
    json_t *lower = json_incref(prototype_named(work->prototypes, json_string_value(name)));
    flurry_status status = lower ? apply_prototype(work, &lower, inherited)
                                 : prototype_refuse(work->reader, work->prototypes, *entity);
    if (!status) {
        *inherited = json_array_size(json_object_get(lower, "children"));
        json_t *merged = overlay(lower, *entity);
        json_decref(*entity);
        *entity = merged;
        status = merged ? FLURRY_OK : FAIL_MEMORY(work->reader->error);
    }
    json_decref(lower);
    return status;
}

static flurry_status enlist(Flattening *work, json_t *entity, const Place *place) {
    const json_t *namesake = json_object_get(work->taken, json_text_at(entity, "name"));
    if (json_is_object(namesake)) {
        const char *other = json_string_value(origin_of(namesake, "name"));
        const Reader at = reader_at(work->reader, entity, "name");
        return REFUSE(&at, "two entities have this name; rename it here%s%s",
                      other ? ", or at " : "", other ? other : "");
    }
    if (place->parent && json_text_at(entity, "parent")) {
        const Reader at = reader_at(work->reader, entity, "parent");
        return REFUSE(&at, "it is among the children of %s, so it can have no other parent",
                      json_string_value(place->parent));
    }
    if (json_string_length(json_object_get(entity, "name")) > LONGEST_ENTITY_NAME) {
        return REFUSE(work->reader, "a name may have at most %d bytes", LONGEST_ENTITY_NAME);
    }
    if (place->depth > DEEPEST_FAMILY || json_array_size(work->flat) == MOST_ENTITIES) {
        return REFUSE(work->reader, "a scene may have %d entities, nested at most %d deep",
                      MOST_ENTITIES, DEEPEST_FAMILY);
    }
    const bool stored = (!place->parent || json_object_set(entity, "parent", place->parent) == 0) &&
                        json_object_set(work->taken, json_text_at(entity, "name"), entity) == 0 &&
                        json_array_append(work->flat, entity) == 0;
    return stored ? FLURRY_OK : FAIL_MEMORY(work->reader->error);
}

static flurry_status add_list(Flattening *work, json_t *list, Place place, size_t inherited);

/* `entity` is the caller's own copy, which may be replaced. */
static flurry_status add_family(Flattening *work, json_t **entity, const Place *place) {
    Reader *reader = work->reader;
    TRY(give_name(work, *entity, place));
    const size_t mark = reader_enter(reader, json_text_at(*entity, "name"));
    size_t inherited = 0;
    TRY(apply_overrides(work, *entity));
    TRY(apply_prototype(work, entity, &inherited));
    TRY(enlist(work, *entity, place));
    json_t *children = json_object_get(*entity, "children");
    if (children && !json_is_array(children) && !json_is_null(children)) {
        const Reader at = reader_at(reader, *entity, "children");
        return REFUSE_VALUE(&at, "a list [...]", children);
    }
    reader_leave(reader, mark);
    const Place below = {json_object_get(*entity, "name"), place->inherited, 0, place->depth + 1};
    TRY(add_list(work, children, below, inherited));
    json_object_del(*entity, "children");
    json_object_del(*entity, "prototype");
    return FLURRY_OK;
}

static flurry_status add_list(Flattening *work, json_t *list, Place place, size_t inherited) {
    const bool all_inherited = place.inherited;
    for (size_t index = 0; index < json_array_size(list); index++) {
        json_t *written = json_array_get(list, index);
        if (!json_is_object(written)) {
            if (place.parent) {
                reader_enter(work->reader, json_string_value(place.parent));
                reader_enter(work->reader, "children");
            }
            reader_enter_index(work->reader, index);
            return REFUSE_VALUE(work->reader, "an object {...}", written);
        }
        place.inherited = all_inherited || index < inherited;
        place.number = index + 1;
        json_t *entity = json_deep_copy(written);
        const flurry_status status =
            entity ? add_family(work, &entity, &place) : FAIL_MEMORY(work->reader->error);
        json_decref(entity);
        TRY(status);
    }
    return FLURRY_OK;
}

static flurry_status flatten(Flattening *work, json_t *list) {
    Reader *reader = work->reader;
    const size_t mark = reader_enter(reader, "entities");
    if (list && !json_is_array(list) && !json_is_null(list)) {
        return REFUSE_VALUE(reader, "a list [...]", list);
    }
    TRY(reserve_names(work->taken, list) ? FLURRY_OK : FAIL_MEMORY(reader->error));
    TRY(add_list(work, list, (Place){0}, 0));
    reader_leave(reader, mark);
    for (size_t index = 0; index < work->overrides.count; index++) {
        if (!work->applied[index] && override_is_for_an_entity(work->overrides.at[index])) {
            return override_refuse_entity(work->overrides.at[index], work->flat, reader->error);
        }
    }
    return FLURRY_OK;
}

flurry_status entities_flatten(Reader *reader, json_t *prototypes, json_t *list,
                               Overrides overrides, json_t **flat) {
    *flat = NULL;
    TRY(prototypes_check(reader, prototypes, list));
    Flattening work = {.reader = reader,
                       .prototypes = prototypes,
                       .overrides = overrides,
                       .applied = array_new(overrides.count, sizeof(bool)),
                       .taken = json_object(),
                       .flat = json_array()};
    const flurry_status status =
        work.applied && work.taken && work.flat ? flatten(&work, list) : FAIL_MEMORY(reader->error);
    *flat = status ? NULL : json_incref(work.flat);
    json_decref(work.flat);
    json_decref(work.taken);
    free(work.applied);
    return status;
}
