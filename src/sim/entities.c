/* Entities that come and go. All that could refuse a change is checked at once. */
#include "scene/entities.h"
#include "base/array.h"
#include "entities/spawning.h"
#include "sim/level/planar.h"
#include "sim/private.h"

#include <stdlib.h>

flurry_status sim_describe_entities(Sim *sim, ComponentSet any_of, EntityList *list,
                                    flurry_error *error) {
    Selection selection = {0};
    const bool done = selection_update(&selection, &sim->entities, any_of) &&
                      selection_describe(&selection, &sim->entities, list);
    selection_free(&selection);
    return done ? FLURRY_OK : FAIL_MEMORY(error);
}

EntityList sim_list_entities(Sim *sim) {
    if (!sim->listed.at || sim->enabled.revision != sim->entities.store.revision) {
        entity_list_free(&sim->listed);
        if (!selection_update(&sim->enabled, &sim->entities, EVERY_ENTITY) ||
            !selection_describe(&sim->enabled, &sim->entities, &sim->listed)) {
            device_fail(sim->device, FLURRY_NO_RESOURCES, "out of memory");
        }
    }
    return sim->listed;
}

static flurry_status update_grid(Sim *sim, bool anew, flurry_error *error) {
    flurry_status status = FLURRY_OK;
    sim->pending.is_due = false;
    FOR_EACH_LEVEL(level, sim) {
        EntityList entities;
        status = status ? status : sim_describe_entities(sim, ON_THE_GRID, &entities, error);
        status = status ? status : level_set_entities(level, entities, anew, error);
    }
    pending_clear(&sim->pending, sim->levels);
    sim->info.solids_revision++;
    return status;
}

Level *sim_level(Sim *sim) {
    flurry_error cause;
    const flurry_status status = sim->pending.is_due ? update_grid(sim, false, &cause) : FLURRY_OK;
    if (status) {
        device_fail(sim->device, status, "%s", cause.message);
    }
    return sim->levels;
}

static bool is_on_the_grid(const Sim *sim, const EntityChange *change) {
    ComponentSet all = 0;
    for (size_t index = 0; index < change->switched.count; index++) {
        all |= store_components(&sim->entities.store, change->switched.at[index].handle);
    }
    return all & ON_THE_GRID;
}

static flurry_status apply_solids(Sim *sim, const EntityChange *change, EntityList entities,
                                  const Solids *solids, flurry_error *error) {
    const Level *level = sim->levels;
    const bool is_doubtful =
        change->spawns && pending_may_refuse(&sim->pending, level, entities, solids);
    if (is_doubtful ||
        pending_must_come_first(&sim->pending, level, change->spawns, entities, solids)) {
        sim_level(sim);
    }
    TRY(change_apply(change, &sim->entities, true, error));
    pending_add(&sim->pending, level, change->spawns, entities, solids);
    const flurry_status status = is_doubtful ? update_grid(sim, false, error) : FLURRY_OK;
    if (status) {
        change_apply(change, &sim->entities, false, NULL);
    }
    return status;
}

/* The solids of those that come are made on their own first, which finds any fault in them. Free
 * bodies sample their surroundings anew after any change. */
static flurry_status apply(Sim *sim, const EntityChange *change, flurry_error *error) {
    if (!is_on_the_grid(sim, change)) {
        sim->pending.is_due = sim->pending.is_due || sim->levels->movers.body_count > 0;
        return change_apply(change, &sim->entities, true, error);
    }
    EntityList entities;
    Solids solids = {0};
    TRY(selection_describe(&change->switched, &sim->entities, &entities) ? FLURRY_OK
                                                                         : FAIL_MEMORY(error));
    flurry_status status =
        solids_make(&solids, &sim->site, entities, &sim->levels->plan.shape, error);
    status = status ? status : apply_solids(sim, change, entities, &solids, error);
    solids_free(&solids);
    entity_list_free(&entities);
    return status;
}

static flurry_status announce(Sim *sim, const EntityChange *change, flurry_error *error) {
    const SimObserver *observer = &sim->observer;
    sim->info.solids_revision++;
    for (size_t index = 0; index < change->switched.count; index++) {
        const Entity entity = entities_describe(&sim->entities, change->switched.at[index].handle);
        if (change->spawns && entity.fill.present) {
            planar_place(sim_level(sim), &entity);
        }
        TRY(observer->announce ? observer->announce(observer->solids.context,
                                                    change->spawns ? EVENT_SPAWNED : EVENT_REMOVED,
                                                    entity.name, error)
                               : FLURRY_OK);
    }
    return FLURRY_OK;
}

static flurry_status make_change(Sim *sim, bool spawns, const char *entity, bool is_repeated,
                                 flurry_error *error) {
    char *copy = string_format("%s", entity);
    EntityChange change = {0};
    flurry_status status =
        !copy || !ARRAY_RESERVE(sim->changes, sim->change_capacity, sim->change_count + 1)
            ? FAIL_MEMORY(error)
        : spawns
            ? change_prepare_spawn(&change, &sim->entities, &sim->site, copy, &sim->notifier, error)
            : change_prepare_removal(&change, &sim->entities, copy, error);
    if (!status) {
        status = is_repeated ? change_apply(&change, &sim->entities, true, error)
                             : apply(sim, &change, error);
    }
    const bool done = status == FLURRY_OK;
    if (done) {
        sim->changes[sim->change_count++] = (MadeChange){spawns, copy};
        status = is_repeated ? FLURRY_OK : announce(sim, &change, error);
    } else {
        free(copy);
    }
    change_end(&change, &sim->entities, done);
    return status;
}

flurry_status sim_spawn(Sim *sim, const char *entity, flurry_error *error) {
    return make_change(sim, true, entity, false, error);
}

flurry_status sim_remove(Sim *sim, const char *name, flurry_error *error) {
    return make_change(sim, false, name, false, error);
}

flurry_status sim_repeat_changes(Sim *sim, const MadeChange *changes, size_t count,
                                 flurry_error *error) {
    for (size_t index = 0; index < count; index++) {
        TRY(make_change(sim, changes[index].spawns, changes[index].entity, true, error));
    }
    return update_grid(sim, true, error);
}
