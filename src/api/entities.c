#include "flurry/entities.h"

#include "sim/level/moving.h"
#include "world/world.h"

#include <jansson.h>
#include <string.h>

const flurry_entity *flurry_sim_entity_at(const flurry_sim *sim, size_t index) {
    return entities_at(sim_entities(sim->sim), index);
}

static const flurry_entity *if_enabled(const Entities *entities, EntityHandle entity) {
    return entities_has(entities, entity, TAG_DISABLED)
               ? NULL
               : entities_get(entities, entity, COMPONENT_IDENTITY);
}

const flurry_entity *flurry_sim_entity(const flurry_sim *sim, const char *name) {
    const Entities *entities = sim_entities(sim->sim);
    return if_enabled(entities, names_find(&entities->names, name));
}

uint64_t flurry_entity_id(const flurry_entity *entity) {
    return handle_to_number(entity->handle);
}

const flurry_entity *flurry_sim_entity_by_id(const flurry_sim *sim, uint64_t id) {
    return if_enabled(sim_entities(sim->sim), handle_from_number(id));
}

const char *flurry_entity_name(const flurry_entity *entity) {
    return entity->name;
}

void flurry_entity_place(const flurry_entity *entity, const double point[3], double world[3]) {
    const Pose *pose = entities_get(entity->entities, entity->handle, COMPONENT_POSE);
    const Transform to_world =
        pose->mover
            ? moving_to_world(sim_level(entity->entities->world->sim), pose->mover, &pose->to_world)
            : pose->to_world;
    const Vec3 placed = transform_point(&to_world, point ? vec3(XYZ(point)) : vec3(0, 0, 0));
    memcpy(world, placed.at, sizeof placed.at);
}

static const json_t *member_at(const json_t *object, const char *path) {
    const size_t length = strcspn(path, ".");
    const json_t *value = json_object_getn(object, path, length);
    return path[length] ? member_at(value, path + length + 1) : value;
}

/* A program's own components are in the store, and the others in the entity's JSON. */
static const json_t *value_at(const flurry_entity *entity, const char *path) {
    const Registry *registry = entity->entities->registry;
    const size_t length = strcspn(path, ".");
    for (size_t index = 0; registry && index < registry->component_count; index++) {
        const char *name = registry->components[index].name;
        const json_t *const *own =
            entities_get(entity->entities, entity->handle, FIRST_OWN_COMPONENT + (int)index);
        if (own && strlen(name) == length && strncmp(name, path, length) == 0) {
            return path[length] ? member_at(*own, path + length + 1) : *own;
        }
    }
    return member_at(entity->json, path);
}

bool flurry_entity_has(const flurry_entity *entity, const char *path) {
    return value_at(entity, path) != NULL;
}

double flurry_entity_number(const flurry_entity *entity, const char *path) {
    const json_t *value = value_at(entity, path);
    return json_is_number(value)    ? json_number_value(value)
           : json_is_boolean(value) ? json_is_true(value)
                                    : NAN;
}

const char *flurry_entity_text(const flurry_entity *entity, const char *path) {
    return json_string_value(value_at(entity, path));
}

bool flurry_entity_vector(const flurry_entity *entity, const char *path, double vector[3]) {
    Vec3 read;
    const bool is_vector =
        json_unpack((json_t *)value_at(entity, path), "[FFF!]", &read.x, &read.y, &read.z) == 0;
    if (is_vector) {
        memcpy(vector, read.at, sizeof read.at);
    }
    return is_vector;
}
