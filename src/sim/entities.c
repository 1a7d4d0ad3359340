/* Entities that come and go. Putting the solids on the grid takes as long for one more as for a
 * thousand, so that waits until the grid is needed. All that could refuse a change is checked at
 * once. */
#include "scene/entities.h"
#include "base/array.h"
#include "base/limits.h"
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

static double top_of(const Solids *solids) {
    const Mesh mesh = solids_without_boards(solids);
    return mesh.vertex_count ? mesh_bounds(&mesh, 0).high.z : 0;
}

void sim_measure_solids(Sim *sim) {
    sim->pending = (Pending){.triangles = solids_count_triangles(&sim->site, sim->level.entities),
                             .top = top_of(&sim->level.solids)};
}

static flurry_status update_grid(Sim *sim, bool anew, flurry_error *error) {
    EntityList entities;
    sim->pending.is_due = false;
    TRY(sim_describe_entities(sim, ON_THE_GRID, &entities, error));
    const flurry_status status = level_set_entities(&sim->level, entities, anew, error);
    sim_measure_solids(sim);
    sim->info.solids_revision++;
    return status;
}

Level *sim_level(Sim *sim) {
    flurry_error cause;
    const flurry_status status = sim->pending.is_due ? update_grid(sim, false, &cause) : FLURRY_OK;
    if (status) {
        device_fail(sim->device, status, "%s", cause.message);
    }
    return &sim->level;
}

static bool is_on_the_grid(const Sim *sim, const EntityChange *change) {
    ComponentSet all = 0;
    for (size_t index = 0; index < change->switched.count; index++) {
        all |= store_components(&sim->entities.store, change->switched.at[index].handle);
    }
    return all & ON_THE_GRID;
}

/* What will be pending with those that come. Their solids are made on their own, to find any fault,
 * and whether any stands still.
 */
static flurry_status admit(Sim *sim, const EntityChange *change, Pending *pending, bool *stands,
                           flurry_error *error) {
    EntityList entities;
    Solids solids = {0};
    TRY(selection_describe(&change->switched, &sim->entities, &entities) ? FLURRY_OK
                                                                         : FAIL_MEMORY(error));
    const flurry_status status =
        solids_make(&solids, &sim->site, entities, &sim->level.plan.shape, error);
    pending->triangles += solids_count_triangles(&sim->site, entities);
    pending->top = status ? pending->top : fmax(pending->top, top_of(&solids));
    *stands = solids.entity_triangles > 0;
    solids_free(&solids);
    entity_list_free(&entities);
    return status;
}

/* While the top layer of cells is clear, the wind has a way through. */
static bool may_be_refused(const Sim *sim, const Pending *pending, bool stands) {
    const GridShape *shape = &sim->level.plan.shape;
    return pending->triangles > MOST_SCENE_TRIANGLES ||
           (stands && pending->top > (shape->size[AXIS_Z] - 1) * shape->cell);
}

/* A solid that comes and goes again moves the snow, so a run of changes goes only one way. */
static flurry_status apply(Sim *sim, const EntityChange *change, flurry_error *error) {
    if (!is_on_the_grid(sim, change)) {
        return change_apply(change, &sim->entities, true, error);
    }
    if (sim->pending.spawns != change->spawns) {
        sim_level(sim);
    }
    Pending pending = sim->pending;
    bool stands = false;
    TRY(change->spawns ? admit(sim, change, &pending, &stands, error) : FLURRY_OK);
    const bool is_doubtful = change->spawns && may_be_refused(sim, &pending, stands);
    if (is_doubtful) {
        sim_level(sim);
    }
    TRY(change_apply(change, &sim->entities, true, error));
    sim->pending = (Pending){true, change->spawns, pending.triangles, pending.top};
    const flurry_status status = is_doubtful ? update_grid(sim, false, error) : FLURRY_OK;
    if (status) {
        change_apply(change, &sim->entities, false, NULL);
    }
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
