#include "site/georeference.h"

#include "base/array.h"

#include <jansson.h>
#include <stdlib.h>

/* In metres. A model that is drawn so far from its origin is in a map's coordinates already, and
 * one whose ground is so high is at its altitude. */
static const double farthest_own_origin = 1e4;
static const double least_altitude = 30;

static Transform turn_about(Vec3 point, double degrees) {
    Transform turn = transform_from_pose(point, vec3(0, 0, degrees), vec3(1, 1, 1));
    turn.offset = transform_point(&turn, vec3_scale(point, -1));
    return turn;
}

bool georeference_places(const Entity *given, const CachedMesh *cached) {
    const Vec3 origin = given->to_world.offset;
    return cached->town.buildings > 0 ||
           (given->mesh.georeferenced && cached->frame.has_map && origin.x == 0 && origin.y == 0);
}

/* A map's x axis has the last word on which way a model faces, and then true north, unless the
 * scene says where that is. */
static Transform correction_of(const Entity *entity, const CachedMesh *cached,
                               const Terrain *terrain, OptionalNumber north) {
    const Vec3 origin = entity->to_world.offset;
    if (georeference_places(entity, cached)) {
        const Transform on_map =
            transform_from_pose(cached->map_place, vec3(0, 0, cached->map_turn), vec3(1, 1, 1));
        return terrain->entity ? transform_compose(&terrain->entity->to_world, &on_map) : on_map;
    }
    if (!entity->mesh.georeferenced || north.given ||
        hypot(cached->anchor.x, cached->anchor.y) > farthest_own_origin) {
        return transform_identity();
    }
    return turn_about(origin, cached->frame.has_map ? cached->map_turn
                              : cached->frame.has_north
                                  ? cached->frame.north - terrain_north(terrain, origin)
                                  : 0);
}

/* Grounding goes by an entity's origin. That of a model on a map, or at its altitude, is not where
 * it stands. A town's buildings have each been stood on the ground. */
static void aim_grounding(Entity *entity, const CachedMesh *cached, bool is_placed,
                          const Terrain *terrain) {
    const Vec3 foot = transform_point(&entity->to_world, cached->foot);
    if (cached->town.buildings > 0) {
        entity->on_ground = false;
    } else if (entity->on_ground && entity->mesh.georeferenced &&
               (is_placed || (cached->foot.z > least_altitude && entity->position.z == 0))) {
        const Vec3 origin = entity->to_world.offset;
        entity->position.z +=
            terrain_height(terrain, foot) - terrain_height(terrain, origin) - (foot.z - origin.z);
    }
}

/* The nearest among an entity and its forebears in the list that has a correction; or `count`. */
static size_t leader_of(const Entity *entities, size_t count, size_t index, const json_t *numbers,
                        const bool *leads) {
    while (index < count && !leads[index]) {
        const char *parent = entities[index].parent;
        const json_t *number = parent ? json_object_get(numbers, parent) : NULL;
        index = number ? (size_t)json_integer_value(number) : count;
    }
    return index;
}

static bool states_a_place(const CachedMesh *cached) {
    return cached && (cached->frame.has_map || cached->frame.has_north || cached->town.buildings);
}

static void correct(Entity *entities, size_t count, const MeshCache *meshes, const Terrain *terrain,
                    const Transform *corrections, const json_t *numbers, const bool *leads) {
    for (size_t index = 0; index < count; index++) {
        Entity *entity = &entities[index];
        const CachedMesh *cached = mesh_cache_find(meshes, entity);
        const bool is_placed = cached && georeference_places(entity, cached);
        const size_t leader = leader_of(entities, count, index, numbers, leads);
        if (leader < count) {
            entity->to_world = transform_compose(&corrections[leader], &entity->to_world);
        }
        if (cached) {
            aim_grounding(entity, cached, is_placed, terrain);
        }
    }
}

/* With no terrain, footprints stand at the altitude of the lowest model that has one. */
static void raise_towns(Entity *entities, size_t count, const MeshCache *meshes) {
    double level = INFINITY;
    for (const Entity *entity = entities; entity < entities + count; entity++) {
        const CachedMesh *cached = mesh_cache_find(meshes, entity);
        if (cached && (cached->foot.z != 0 || cached->map_place.z != 0) && !entity->on_ground) {
            level = fmin(level, transform_point(&entity->to_world, cached->foot).z);
        }
    }
    for (Entity *entity = entities; isfinite(level) && entity < entities + count; entity++) {
        const CachedMesh *cached = mesh_cache_find(meshes, entity);
        if (cached && cached->town.buildings > 0 && !cached->town.has_altitude) {
            entity->to_world.offset.z += level;
        }
    }
}

flurry_status georeference_apply(Entity *entities, size_t count, const MeshCache *meshes,
                                 const Terrain *terrain, OptionalNumber north,
                                 flurry_error *error) {
    if (meshes->count == 0) {
        return FLURRY_OK;
    }
    Transform *corrections = array_new(count, sizeof *corrections);
    bool *leads = array_new(count, sizeof *leads);
    json_t *numbers = json_object();
    bool has_memory = corrections && leads && numbers;
    for (size_t index = 0; has_memory && index < count; index++) {
        const CachedMesh *cached = mesh_cache_find(meshes, &entities[index]);
        leads[index] = states_a_place(cached);
        if (leads[index]) {
            corrections[index] = correction_of(&entities[index], cached, terrain, north);
        }
        has_memory = json_object_set_new_nocheck(numbers, entities[index].name,
                                                 json_integer((json_int_t)index)) == 0;
    }
    if (has_memory) {
        correct(entities, count, meshes, terrain, corrections, numbers, leads);
    }
    if (!terrain->entity) {
        raise_towns(entities, count, meshes);
    }
    free(corrections);
    free(leads);
    json_decref(numbers);
    return has_memory ? FLURRY_OK : FAIL_MEMORY(error);
}
