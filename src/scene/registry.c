#include "scene/registry.h"

#include "base/array.h"
#include "scene/settings.h"
#include "scene/tables/tables.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 40 };

Registry *registry_create(void) {
    size_t rows = 0;
    while (entity_parameters[rows].name) {
        rows++;
    }
    Registry *registry =
        calloc(1, sizeof *registry + (rows + MOST_OWN_COMPONENTS + 1) * sizeof(Parameter));
    if (registry) {
        memcpy(registry->features, default_features, sizeof default_features);
        memcpy(registry->entity_rows, entity_parameters, rows * sizeof(Parameter));
        registry->feature_count = FEATURE_COUNT;
        registry->row_count = rows;
    }
    return registry;
}

void registry_destroy(Registry *registry) {
    if (!registry) {
        return;
    }
    for (size_t index = 0; index < registry->string_count; index++) {
        free(registry->strings[index]);
    }
    free(registry->strings);
    free(registry);
}

const Parameter *registry_entity_table(const Registry *registry) {
    return registry ? registry->entity_rows : entity_parameters;
}

/* Swaps a string for a copy that the registry owns. NULL stays as it is. */
static flurry_status keep(Registry *registry, const char **string, flurry_error *error) {
    if (!*string) {
        return FLURRY_OK;
    }
    char *copy = string_format("%s", *string);
    if (!copy ||
        !ARRAY_RESERVE(registry->strings, registry->string_capacity, registry->string_count + 1)) {
        free(copy);
        return FAIL_MEMORY(error);
    }
    *string = registry->strings[registry->string_count++] = copy;
    return FLURRY_OK;
}

static flurry_status check_name(const char *kind, const char *name, flurry_error *error) {
    const size_t length = name ? strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_") : 0;
    return length > 0 && length <= LONGEST_NAME && !name[length]
               ? FLURRY_OK
               : FAIL(error, FLURRY_BAD_INPUT,
                      "%s \"%s\": a name is up to %d lower-case letters, digits and underscores",
                      kind, name ? name : "", LONGEST_NAME);
}

static flurry_status check_room(const char *kind, const char *name, bool is_taken, bool is_full,
                                flurry_error *error) {
    return is_taken || is_full ? FAIL(error, FLURRY_BAD_INPUT, "%s \"%s\": %s", kind, name,
                                      is_taken ? "that name is taken" : "there is room for no more")
                               : FLURRY_OK;
}

flurry_status registry_add_feature(Registry *registry, const char *name, const char *help,
                                   const char *key, bool on, flurry_error *error) {
    TRY(check_name("feature", name, error));
    bool is_taken = false;
    for (size_t id = 0; id < registry->feature_count; id++) {
        is_taken = is_taken || string_equal(registry->features[id].name, name);
    }
    TRY(check_room("feature", name, is_taken, registry->feature_count == MOST_FEATURES, error));
    Feature feature = {name, help ? help : "", .on = on};
    if (key && !feature_parse_key(key, &feature)) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "feature \"%s\": expected a key such as \"F1\", \"v\" or \"ctrl+s\", but found "
                    "\"%s\"",
                    name, key);
    }
    TRY(keep(registry, &feature.name, error));
    TRY(keep(registry, &feature.help, error));
    registry->features[registry->feature_count++] = feature;
    return FLURRY_OK;
}

flurry_status registry_add_component(Registry *registry, const char *name,
                                     flurry_component_step *step, void *context,
                                     flurry_error *error) {
    TRY(check_name("component", name, error));
    TRY(check_room("component", name, parameter_named(registry->entity_rows, name),
                   registry->component_count == MOST_OWN_COMPONENTS, error));
    TRY(keep(registry, &name, error));
    OwnComponent *component = &registry->components[registry->component_count++];
    *component = (OwnComponent){.name = name, .step = step, .context = context};
    registry->entity_rows[registry->row_count++] = (Parameter){
        name, PARAMETER_GROUP, .offset = offsetof(Entity, unkept), .members = component->keys};
    return FLURRY_OK;
}

static flurry_status check_fallback(const char *component, const Parameter *row,
                                    flurry_error *error) {
    json_t *value = json_loads(row->fallback, JSON_DECODE_ANY, NULL);
    Reader reader = {.source = "a default", .error = error};
    reader_enter(&reader, component);
    reader_enter(&reader, row->name);
    const flurry_status status = value ? parameter_read(&reader, row, value, &(UnkeptValue){0})
                                       : REFUSE(&reader, "%s is not JSON", row->fallback);
    json_decref(value);
    return status;
}

static flurry_status add_row(Registry *registry, OwnComponent *component, const flurry_key *key,
                             flurry_error *error) {
    static const ParameterType types[] = {[FLURRY_KEY_NUMBER] = PARAMETER_NUMBER,
                                          [FLURRY_KEY_BOOLEAN] = PARAMETER_BOOLEAN,
                                          [FLURRY_KEY_TEXT] = PARAMETER_TEXT,
                                          [FLURRY_KEY_VECTOR] = PARAMETER_VECTOR};
    TRY(check_room("key", key->name, parameter_named(component->keys, key->name),
                   component->key_count == MOST_OWN_KEYS, error));
    if ((size_t)key->type >= COUNT_OF(types) || !(key->minimum <= key->maximum)) {
        return FAIL(
            error, FLURRY_BAD_INPUT,
            "key \"%s\": needs a FLURRY_KEY_ type, and a minimum no greater than its maximum",
            key->name);
    }
    Parameter row = {key->name,
                     types[key->type],
                     .required = !key->fallback,
                     .unit = key->unit,
                     .fallback = key->fallback,
                     .minimum = key->minimum,
                     .maximum = key->maximum,
                     .help = key->help ? key->help : ""};
    TRY(row.fallback ? check_fallback(component->name, &row, error) : FLURRY_OK);
    TRY(keep(registry, &row.name, error));
    TRY(keep(registry, &row.unit, error));
    TRY(keep(registry, &row.fallback, error));
    TRY(keep(registry, &row.help, error));
    component->keys[component->key_count++] = row;
    return FLURRY_OK;
}

flurry_status registry_add_key(Registry *registry, const char *component, const flurry_key *key,
                               flurry_error *error) {
    TRY(check_name("component", component, error));
    TRY(check_name("key", key->name, error));
    for (size_t index = 0; index < registry->component_count; index++) {
        if (string_equal(registry->components[index].name, component)) {
            return add_row(registry, &registry->components[index], key, error);
        }
    }
    return FAIL(error, FLURRY_BAD_INPUT, "key \"%s\": no component \"%s\" has been added",
                key->name, component);
}
