/* Features and components of a program's own. Scenes then name them as they do the built-in ones,
 * and they are checked, overridden, inherited and saved in the same way. */
#ifndef FLURRY_REGISTRY_H
#define FLURRY_REGISTRY_H

#include "flurry/entities.h"

typedef struct flurry_registry flurry_registry;

/* The caller owns the registry, which must outlive the scenes that are loaded with it. It copies
 * every string that it is given. Names are lower-case letters, digits and underscores. It holds up
 * to 32 features and 32 components, and a component up to 32 keys. */
flurry_status flurry_registry_create(flurry_registry **registry, flurry_error *error);

/* Takes NULL. */
void flurry_registry_destroy(flurry_registry *registry);

/* A switch, which flurry_sim_feature reads. `key` is such as "F1", "v" or "ctrl+s"; it and `help`
 * may be NULL. */
flurry_status flurry_registry_add_feature(flurry_registry *registry, const char *name,
                                          const char *help, const char *key, bool on,
                                          flurry_error *error);

/* Called at the start of flurry_sim_step, for each enabled entity that has the component. It may
 * call the library, but not to step or destroy `sim`. If it fails, no step is taken and its status
 * is returned. `error` is never NULL. */
typedef flurry_status flurry_component_step(void *context, flurry_sim *sim,
                                            const flurry_entity *entity, flurry_error *error);

/* `step` may be NULL, for a component that is only data. */
flurry_status flurry_registry_add_component(flurry_registry *registry, const char *name,
                                            flurry_component_step *step, void *context,
                                            flurry_error *error);

typedef enum flurry_key_type {
    FLURRY_KEY_NUMBER,
    FLURRY_KEY_BOOLEAN,
    FLURRY_KEY_TEXT,
    FLURRY_KEY_VECTOR /* three numbers */
} flurry_key_type;

typedef struct flurry_key {
    size_t struct_size;
    const char *name;
    flurry_key_type type;
    const char *fallback; /* the default, as JSON, such as "2.5"; NULL if the key must be given */
    double minimum;       /* of numbers */
    double maximum;
    const char *unit; /* these two are for messages, and may be NULL */
    const char *help;
} flurry_key;

#define FLURRY_KEY_INIT \
    { .struct_size = sizeof(flurry_key), .minimum = -1e300, .maximum = 1e300 }

flurry_status flurry_registry_add_key(flurry_registry *registry, const char *component,
                                      const flurry_key *key, flurry_error *error);

/* As flurry_scene_load and flurry_scene_parse. `registry` may be NULL. */
flurry_status flurry_scene_load_with(const flurry_registry *registry, const char *path,
                                     const char *const *overrides, size_t override_count,
                                     flurry_scene **scene, flurry_error *error);
flurry_status flurry_scene_parse_with(const flurry_registry *registry, const char *text,
                                      const char *const *overrides, size_t override_count,
                                      flurry_scene **scene, flurry_error *error);

#endif
