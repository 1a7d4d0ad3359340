#include "base/array.h"
#include "scene/entities.h"
#include "sim/coupling/moving.h"
#include "site/grounding.h"

#include <stdlib.h>
#include <string.h>

static size_t count_all(const Scene *scene) {
    return scene->entity_count + scene->disabled_count;
}

static const Entity *named(const Scene *scene, const char *name) {
    for (size_t index = 0; name && index < count_all(scene); index++) {
        if (string_equal(scene->entities[index].name, name)) {
            return &scene->entities[index];
        }
    }
    return NULL;
}

flurry_status roster_find(const Sim *sim, const char *name, size_t *index, flurry_error *error) {
    const Entity *entity = named(sim->scene, name);
    *index = entity ? (size_t)(entity - sim->scene->entities) : 0;
    return entity ? FLURRY_OK : FAIL(error, FLURRY_BAD_INPUT, "no entity is named \"%s\"", name);
}

static bool descends(const Scene *scene, const Entity *entity, const Entity *ancestor) {
    while (entity && entity != ancestor) {
        entity = named(scene, entity->parent);
    }
    return entity != NULL;
}

/* The world's entities in a new list, with room for more. */
static Entity *copy_entities(const Scene *scene, size_t more) {
    Entity *entities = array_new(count_all(scene) + more, sizeof *entities);
    return entities ? memcpy(entities, scene->entities, count_all(scene) * sizeof *entities) : NULL;
}

/* Announces those enabled in one scene that are not in the other, and places newcomers. */
static flurry_status announce(Sim *sim, const Scene *scene, const Scene *other, const char *event,
                              flurry_error *error) {
    for (size_t index = 0, next = 0; index < scene->entity_count; index++) {
        const char *name = scene->entities[index].name;
        if (next < other->entity_count && other->entities[next].name == name) {
            next++;
            continue;
        }
        if (scene == sim->scene) {
            planar_place(sim, &scene->entities[index]);
        }
        TRY(event_rules_announce(sim, event, name, 0, error));
    }
    return FLURRY_OK;
}

static flurry_status load_files(Sim *sim, const Entity *entity, flurry_error *error) {
    const Entity *terrain = sim->site.terrain.entity;
    if (entity->terrain.present && entity->enabled != (terrain && terrain->name == entity->name)) {
        return FAIL(error, FLURRY_BAD_INPUT, "%s is a terrain, which cannot come or go",
                    entity->name);
    }
    return entity->enabled ? mesh_cache_load(&sim->site.meshes, entity, &sim->notifier, error)
                           : FLURRY_OK;
}

/* Takes over the list, in which entities have either come or gone. */
static flurry_status adopt(Sim *sim, Entity *entities, size_t count, flurry_error *error) {
    Scene *scene = &sim->site.scene;
    const Scene before = *scene;
    flurry_status status = FLURRY_OK;
    for (size_t index = 0; !status && index < count; index++) {
        status = load_files(sim, &entities[index], error);
    }
    status = status ? status
                    : entities_put_disabled_last(entities, count, &scene->disabled_count, error);
    scene->entities = entities;
    scene->entity_count = count - scene->disabled_count;
    status = status || sim->roster.is_repeating ? status : sim_remake_solids(sim, error);
    if (status) {
        *scene = before;
        free(entities);
        return status;
    }
    if (!sim->roster.is_repeating) {
        status = scene->entity_count > before.entity_count
                     ? announce(sim, scene, &before, EVENT_SPAWNED, error)
                     : announce(sim, &before, scene, EVENT_REMOVED, error);
        status = status ? status : moving_follow_scene(sim, error);
    }
    if (sim->roster.sited.entities) {
        free(before.entities);
    } else {
        sim->roster.sited = before;
    }
    return status;
}

/* The scene's own entities are only disabled, so that they can come back. Others are forgotten. */
static flurry_status switch_family(Sim *sim, const Entity *head, bool enabled,
                                   flurry_error *error) {
    const Scene *scene = sim->scene;
    const Entity *parent = named(scene, head->parent);
    if (head->enabled == enabled) {
        return FAIL(error, FLURRY_BAD_INPUT, "%s is %s already", head->name,
                    enabled ? "there" : "gone");
    }
    if (parent && !parent->enabled) {
        return FAIL(error, FLURRY_BAD_INPUT, "%s cannot be there without its parent, %s",
                    head->name, parent->name);
    }
    Entity *entities = copy_entities(scene, 0);
    size_t count = 0;
    for (size_t index = 0; entities && index < count_all(scene); index++) {
        const Entity *entity = &scene->entities[index];
        const bool belongs = descends(scene, entity, head);
        entities[count] = *entity;
        entities[count].enabled = belongs ? enabled : entity->enabled;
        count += !belongs || enabled || named(sim->site.given, entity->name);
    }
    return entities ? adopt(sim, entities, count, error) : FAIL_MEMORY(error);
}

/* Points that follow the ground are new ones, and the instance is to free those instead. */
static flurry_status set_on_ground(const Terrain *terrain, Instance *instance, Entity *placed,
                                   flurry_error *error) {
    memcpy(placed, instance->entities, instance->count * sizeof *placed);
    const flurry_status status = grounding_apply(placed, instance->count, terrain, error);
    for (size_t index = 0; index < instance->count; index++) {
        Entity *own = &instance->entities[index];
        if (own->probe.points.at != placed[index].probe.points.at) {
            free(own->probe.points.at);
        }
        if (own->fence.points.at != placed[index].fence.points.at) {
            free(own->fence.points.at);
        }
        *own = placed[index];
    }
    return status;
}

/* Its parent may have been set on the ground since the scene was read. */
static void rise_with_parent(const Scene *scene, Instance *instance) {
    const Entity *head = instance->entities;
    const Entity *parent = named(scene, head->parent);
    const double rise =
        parent ? transform_point(&parent->to_world, head->position).z - head->to_world.offset.z : 0;
    for (size_t index = 0; index < instance->count; index++) {
        instance->entities[index].to_world.offset.z += rise;
    }
}

static flurry_status add_instance(Sim *sim, Instance *instance, flurry_error *error) {
    const Scene *scene = sim->scene;
    for (size_t index = 0; index < instance->count; index++) {
        if (named(scene, instance->entities[index].name)) {
            return FAIL(error, FLURRY_BAD_INPUT, "there is an entity named \"%s\" already",
                        instance->entities[index].name);
        }
    }
    rise_with_parent(scene, instance);
    Entity *entities = copy_entities(scene, instance->count);
    const flurry_status status =
        entities ? set_on_ground(&sim->site.terrain, instance, entities + count_all(scene), error)
                 : FAIL_MEMORY(error);
    if (status) {
        free(entities);
        return status;
    }
    return adopt(sim, entities, count_all(scene) + instance->count, error);
}

static flurry_status spawn(Sim *sim, const char *entity, flurry_error *error) {
    Roster *roster = &sim->roster;
    if (named(sim->scene, entity)) {
        return switch_family(sim, named(sim->scene, entity), true, error);
    }
    if (!ARRAY_RESERVE(roster->spawned, roster->capacity, roster->count + 1)) {
        return FAIL_MEMORY(error);
    }
    Reader reader = {
        .source = sim->scene->source, .registry = sim->scene->registry, .error = error};
    reader_enter(&reader, "spawn");
    Instance *instance = &roster->spawned[roster->count++];
    TRY(instance_spawn(&reader, sim->scene, entity, instance));
    return add_instance(sim, instance, error);
}

static flurry_status take_away(Sim *sim, const char *name, flurry_error *error) {
    size_t index = 0;
    TRY(roster_find(sim, name, &index, error));
    return switch_family(sim, &sim->scene->entities[index], false, error);
}

static flurry_status change(Sim *sim, bool spawns, const char *entity, flurry_error *error) {
    Roster *roster = &sim->roster;
    char *copy = string_format("%s", entity);
    const flurry_status status =
        copy && ARRAY_RESERVE(roster->changes, roster->change_capacity, roster->change_count + 1)
            ? (spawns ? spawn : take_away)(sim, entity, error)
            : FAIL_MEMORY(error);
    if (status) {
        free(copy);
    } else {
        roster->changes[roster->change_count++] = (RosterChange){spawns, copy};
    }
    return status;
}

flurry_status roster_spawn(Sim *sim, const char *entity, flurry_error *error) {
    return change(sim, true, entity, error);
}

flurry_status roster_remove(Sim *sim, const char *name, flurry_error *error) {
    return change(sim, false, name, error);
}

flurry_status roster_repeat(Sim *sim, const RosterChange *changes, size_t count,
                            flurry_error *error) {
    sim->roster.is_repeating = true;
    for (size_t index = 0; index < count; index++) {
        TRY(change(sim, changes[index].spawns, changes[index].entity, error));
    }
    sim->roster.is_repeating = false;
    TRY(sim_remake_solids(sim, error));
    fences_init(&sim->wind.fences, &sim->grid, &sim->solids.panels);
    return moving_follow_scene(sim, error);
}

const Entity *roster_recall(const Sim *sim, const char *name) {
    const Roster *roster = &sim->roster;
    const Entity *entity = named(roster->sited.entities ? &roster->sited : sim->scene, name);
    for (size_t index = 0; !entity && index < roster->count; index++) {
        const Instance *instance = &roster->spawned[index];
        entity =
            named(&(Scene){.entities = instance->entities, .entity_count = instance->count}, name);
    }
    return entity;
}

void roster_free(Roster *roster, Scene *scene) {
    if (roster->sited.entities) {
        free(scene->entities);
        *scene = roster->sited;
    }
    for (size_t index = 0; index < roster->count; index++) {
        instance_free(&roster->spawned[index]);
    }
    for (size_t index = 0; index < roster->change_count; index++) {
        free(roster->changes[index].entity);
    }
    free(roster->changes);
    free(roster->spawned);
}
