#include "api/needs.h"
#include "api/sized.h"
#include "base/plain_locale.h"
#include "flurry/flurry.h"
#include "scene/registry.h"

const char *flurry_version(void) {
    return FLURRY_VERSION;
}

flurry_status flurry_sim_create(const flurry_scene *scene, const flurry_sim_options *options,
                                flurry_sim **sim, flurry_error *error) {
    CLEAR(sim);
    NEEDS(scene, sim);
    const SimOptions known = sized_options(options);
    return IN_PLAIN_LOCALE(sim_create(scene, &known, sim, error));
}

void flurry_sim_destroy(flurry_sim *sim) {
    sim_destroy(sim);
}

/* The entities are counted afresh each time round, as a component may add or remove some. */
static flurry_status step_component(Sim *sim, const OwnComponent *component, flurry_error *error) {
    for (size_t index = 0; component->step && index < sim->scene->entity_count; index++) {
        const Entity *entity = &sim->scene->entities[index];
        if (!flurry_entity_has(entity, component->name)) {
            continue;
        }
        const char *name = entity->name;
        flurry_error cause;
        error_set(&cause, "the program's component failed");
        const flurry_status status = component->step(component->context, sim, entity, &cause);
        if (status) {
            return FAIL(error, status, "entities.%s.%s: %s", name, component->name, cause.message);
        }
    }
    return FLURRY_OK;
}

flurry_status flurry_sim_step(flurry_sim *sim, flurry_error *error) {
    NEEDS(sim);
    const Registry *registry = sim->scene->registry;
    for (size_t index = 0; registry && index < registry->component_count; index++) {
        TRY(step_component(sim, &registry->components[index], error));
    }
    return IN_PLAIN_LOCALE(sim_step(sim, error));
}

void flurry_sim_limit_step(flurry_sim *sim, double seconds) {
    const double limit = seconds > 0 && isfinite(seconds) ? seconds : 0;
    if (limit != sim->step_limit) {
        sim_command(sim, &(Command){COMMAND_LIMIT, .value = limit}, NULL);
    }
}

flurry_status flurry_sim_wait(flurry_sim *sim, flurry_error *error) {
    NEEDS(sim);
    return sim_wait(sim, error);
}

const flurry_sim_info *flurry_sim_get_info(const flurry_sim *sim) {
    return &sim->info;
}

flurry_status flurry_sim_splat(flurry_sim *sim, const flurry_splat *splat, flurry_error *error) {
    NEEDS(sim, splat);
    flurry_splat known = FLURRY_SPLAT_INIT;
    sized_copy(&known, sizeof known, splat);
    const Command command = {COMMAND_SPLAT, .splat = known};
    return IN_PLAIN_LOCALE(sim_command(sim, &command, error));
}

const flurry_feature *flurry_sim_feature_at(const flurry_sim *sim, size_t index) {
    return index < sim->scene->feature_count ? &sim->features[index] : NULL;
}

const flurry_feature *flurry_sim_feature(const flurry_sim *sim, const char *name) {
    for (size_t id = 0; id < sim->scene->feature_count; id++) {
        if (string_equal(sim->features[id].name, name)) {
            return &sim->features[id];
        }
    }
    return NULL;
}

flurry_status flurry_sim_set_feature(flurry_sim *sim, const char *name, bool on,
                                     flurry_error *error) {
    NEEDS(sim, name);
    return IN_PLAIN_LOCALE(sim_set_feature(sim, name, on, error));
}
