/* What a program adds to the tables. include/flurry/registry.h describes the calls. */
#ifndef SCENE_REGISTRY_H
#define SCENE_REGISTRY_H

#include "flurry/registry.h"
#include "scene/features.h"
#include "scene/tables/parameter.h"

enum { MOST_OWN_COMPONENTS = 32, MOST_OWN_KEYS = 32 };

typedef struct OwnComponent {
    const char *name;
    Parameter keys[MOST_OWN_KEYS + 1];
    size_t key_count;
    flurry_component_step *step;
    void *context;
} OwnComponent;

typedef struct flurry_registry {
    Feature features[MOST_FEATURES]; /* the built-in ones, and then its own */
    size_t feature_count;
    OwnComponent components[MOST_OWN_COMPONENTS];
    size_t component_count;
    char **strings;
    size_t string_count, string_capacity;
    size_t row_count;
    Parameter entity_rows[]; /* entity_parameters, and then a row for each component */
} Registry;

/* NULL without memory. */
Registry *registry_create(void);
void registry_destroy(Registry *registry);

flurry_status registry_add_feature(Registry *registry, const char *name, const char *help,
                                   const char *key, bool on, flurry_error *error);
flurry_status registry_add_component(Registry *registry, const char *name,
                                     flurry_component_step *step, void *context,
                                     flurry_error *error);
flurry_status registry_add_key(Registry *registry, const char *component, const flurry_key *key,
                               flurry_error *error);

/* The keys that an entity may have. Takes NULL. */
const Parameter *registry_entity_table(const Registry *registry);

#endif
