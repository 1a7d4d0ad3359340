#include "flurry/entities.h"

#include "sim/sim.h"

#include <jansson.h>
#include <string.h>

const flurry_entity *flurry_sim_entity_at(const flurry_sim *sim, size_t index) {
    return index < sim->scene->entity_count ? &sim->scene->entities[index] : NULL;
}

const flurry_entity *flurry_sim_entity(const flurry_sim *sim, const char *name) {
    for (size_t index = 0; index < sim->scene->entity_count; index++) {
        if (string_equal(sim->scene->entities[index].name, name)) {
            return &sim->scene->entities[index];
        }
    }
    return NULL;
}

const char *flurry_entity_name(const flurry_entity *entity) {
    return entity->name;
}

void flurry_entity_place(const flurry_entity *entity, const double point[3], double world[3]) {
    const Vec3 placed =
        transform_point(&entity->to_world, point ? vec3(XYZ(point)) : vec3(0, 0, 0));
    memcpy(world, placed.at, sizeof placed.at);
}

static const json_t *value_at(const json_t *object, const char *path) {
    const size_t length = strcspn(path, ".");
    const Label key = label_format("%.*s", (int)length, path);
    const json_t *value = json_object_get(object, key.text);
    return path[length] ? value_at(value, path + length + 1) : value;
}

bool flurry_entity_has(const flurry_entity *entity, const char *path) {
    return value_at(entity->json, path) != NULL;
}

double flurry_entity_number(const flurry_entity *entity, const char *path) {
    const json_t *value = value_at(entity->json, path);
    return json_is_number(value)    ? json_number_value(value)
           : json_is_boolean(value) ? json_is_true(value)
                                    : NAN;
}

const char *flurry_entity_text(const flurry_entity *entity, const char *path) {
    return json_string_value(value_at(entity->json, path));
}

bool flurry_entity_vector(const flurry_entity *entity, const char *path, double vector[3]) {
    Vec3 read;
    const bool is_vector = json_unpack((json_t *)value_at(entity->json, path), "[FFF!]", &read.x,
                                       &read.y, &read.z) == 0;
    if (is_vector) {
        memcpy(vector, read.at, sizeof read.at);
    }
    return is_vector;
}
