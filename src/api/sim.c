#include "api/needs.h"
#include "api/sized.h"
#include "base/plain_locale.h"
#include "flurry/flurry.h"
#include "scene/registry.h"

#include <jansson.h>

const char *flurry_version(void) {
    return FLURRY_VERSION;
}

flurry_status flurry_sim_create(const flurry_scene *scene, const flurry_sim_options *options,
                                flurry_sim **sim, flurry_error *error) {
    CLEAR(sim);
    NEEDS(scene, sim);
    const SimOptions known = sized_options(options);
    return IN_PLAIN_LOCALE(world_create(scene, &known, sim, error));
}

void flurry_sim_destroy(flurry_sim *sim) {
    world_destroy(sim);
}

static flurry_status step_entity(World *world, const OwnComponent *component,
                                 const flurry_entity *entity, flurry_error *error) {
    const char *name = entity->name;
    json_t *owner_of_name = json_incref(
        entities_has(entity->entities, entity->handle, TAG_SPAWNED) ? entity->json : NULL);
    flurry_error cause;
    error_set(&cause, "the program's component failed");
    const flurry_status status = component->step(component->context, world, entity, &cause);
    if (status) {
        error_set(error, "entities.%s.%s: %s", name, component->name, cause.message);
    }
    json_decref(owner_of_name);
    return status;
}

/* A component may remove entities, and add some, which have their turn too while it adds more than
 * it removes. */
static flurry_status step_component(World *world, size_t index, flurry_error *error) {
    const Entities *entities = sim_entities(world->sim);
    const OwnComponent *component = &entities->registry->components[index];
    Selection selection = {0};
    flurry_status status = FLURRY_OK;
    size_t count = 0;
    for (int64_t done = 0; !status && component->step && count < entities->enabled_count;) {
        const int64_t first = done + 1;
        count = entities->enabled_count;
        done = entities->last_order;
        status = selection_update(&selection, entities, COMPONENT_BIT(FIRST_OWN_COMPONENT + index))
                     ? FLURRY_OK
                     : FAIL_MEMORY(error);
        for (size_t at = 0; !status && at < selection.count; at++) {
            const flurry_entity *entity =
                flurry_sim_entity_by_id(world, handle_to_number(selection.at[at].handle));
            if (entity && entity->order >= first && entity->order <= done) {
                status = step_entity(world, component, entity, error);
            }
        }
    }
    selection_free(&selection);
    return status;
}

flurry_status flurry_sim_step(flurry_sim *sim, flurry_error *error) {
    NEEDS(sim);
    const Registry *registry = sim->scene->registry;
    for (size_t index = 0; registry && index < registry->component_count; index++) {
        TRY(step_component(sim, index, error));
    }
    return IN_PLAIN_LOCALE(world_step(sim, error));
}

void flurry_sim_limit_step(flurry_sim *sim, double seconds) {
    const double limit = seconds > 0 && isfinite(seconds) ? seconds : 0;
    if (limit != sim_step_limit(sim->sim)) {
        events_command(&sim->events, &(Command){COMMAND_LIMIT, .value = limit}, NULL);
    }
}

flurry_status flurry_sim_wait(flurry_sim *sim, flurry_error *error) {
    NEEDS(sim);
    return sim_wait(sim->sim, error);
}

const flurry_sim_info *flurry_sim_get_info(const flurry_sim *sim) {
    return sim->info;
}

flurry_status flurry_sim_splat(flurry_sim *sim, const flurry_splat *splat, flurry_error *error) {
    NEEDS(sim, splat);
    flurry_splat known = FLURRY_SPLAT_INIT;
    sized_copy(&known, sizeof known, splat);
    const Command command = {COMMAND_SPLAT, .splat = known};
    return IN_PLAIN_LOCALE(events_command(&sim->events, &command, error));
}

const flurry_feature *flurry_sim_feature_at(const flurry_sim *sim, size_t index) {
    return index < sim->scene->feature_count ? &sim_features(sim->sim)[index] : NULL;
}

const flurry_feature *flurry_sim_feature(const flurry_sim *sim, const char *name) {
    for (size_t id = 0; id < sim->scene->feature_count; id++) {
        if (string_equal(sim_features(sim->sim)[id].name, name)) {
            return &sim_features(sim->sim)[id];
        }
    }
    return NULL;
}

flurry_status flurry_sim_set_feature(flurry_sim *sim, const char *name, bool on,
                                     flurry_error *error) {
    NEEDS(sim, name);
    return IN_PLAIN_LOCALE(
        events_command(&sim->events, &(Command){COMMAND_FEATURE, name, .value = on}, error));
}
