#include "scene/registry.h"

#include "api/needs.h"
#include "api/sized.h"

flurry_status flurry_registry_create(flurry_registry **registry, flurry_error *error) {
    NEEDS(registry);
    *registry = registry_create();
    return *registry ? FLURRY_OK : FAIL_MEMORY(error);
}

void flurry_registry_destroy(flurry_registry *registry) {
    registry_destroy(registry);
}

flurry_status flurry_registry_add_feature(flurry_registry *registry, const char *name,
                                          const char *help, const char *key, bool on,
                                          flurry_error *error) {
    NEEDS(registry, name);
    return registry_add_feature(registry, name, help, key, on, error);
}

flurry_status flurry_registry_add_component(flurry_registry *registry, const char *name,
                                            flurry_component_step *step, void *context,
                                            flurry_error *error) {
    NEEDS(registry, name);
    return registry_add_component(registry, name, step, context, error);
}

flurry_status flurry_registry_add_key(flurry_registry *registry, const char *component,
                                      const flurry_key *key, flurry_error *error) {
    NEEDS(registry, component, key);
    flurry_key known = FLURRY_KEY_INIT;
    sized_copy(&known, sizeof known, key);
    return registry_add_key(registry, component, &known, error);
}
