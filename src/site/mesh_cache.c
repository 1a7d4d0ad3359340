#include "site/mesh_cache.h"

#include "base/array.h"
#include "base/file.h"
#include "geometry/openings.h"
#include "geometry/skirts.h"
#include "io/mesh_reader.h"

#include <jansson.h>
#include <stdlib.h>

static const Colour plain = {150, 120, 100};

/* Rounding is worth a warning beyond this many metres, or this share of the model's length. */
static const double harmless_rounding = 0.01;
static const double harmless_rounding_share = 1e-4;

const CachedMesh *mesh_cache_find(const MeshCache *meshes, const Entity *entity) {
    for (size_t index = 0; entity->mesh.present && index < meshes->count; index++) {
        if (json_equal(meshes->at[index].keys, json_object_get(entity->json, "mesh"))) {
            return &meshes->at[index];
        }
    }
    return NULL;
}

static Transform upright_in_metres(const MeshComponent *component) {
    const double unit = length_unit_metres(component->units);
    const bool y_up = component->up == UP_BY_FORMAT ? mesh_format_has_y_up(component->file)
                                                    : component->up == UP_Y;
    return transform_from_pose(vec3(0, 0, 0), vec3(y_up ? 90 : 0, 0, 0), vec3(unit, unit, unit));
}

/* Takes over the model's mesh. */
static CachedMesh cached_mesh_of(const MeshComponent *component, const Model *model) {
    const Transform upright = upright_in_metres(component);
    CachedMesh cached = {.mesh = model->mesh,
                         .anchor = transform_point(&upright, model->anchor),
                         .has_site = model->has_site};
    for (size_t vertex = 0; vertex < cached.mesh.vertex_count; vertex++) {
        float *position = cached.mesh.positions[vertex];
        vec3_to_floats(transform_point(&upright, vec3_from_floats(position)), position);
    }
    const Bounds bounds = mesh_bounds(&cached.mesh, 0);
    cached.size = vec3_subtract(bounds.high, bounds.low);
    cached.is_ground = mesh_is_ground(&cached.mesh);
    if (cached.is_ground) {
        skirt_add_rim(&cached.mesh);
    } else if (!component->hollow) {
        cached.shut_area = openings_shut(&cached.mesh, plain);
    }
    return cached;
}

static void warn_of_rounding(const CachedMesh *cached, const MeshComponent *component,
                             double rounding, const Notifier *notifier) {
    const double moved = rounding * length_unit_metres(component->units);
    if (moved > fmin(harmless_rounding, harmless_rounding_share * vec3_length(cached->size))) {
        notify(notifier, FLURRY_NOTICE_WARNING,
               "%s lies %.0f m from its own origin, where single precision moves its vertices by "
               "up to %.2g m; export it near (0, 0, 0), and place it with \"position\"",
               path_name(component->file), vec3_length(cached->anchor), moved);
    }
}

flurry_status mesh_cache_load(MeshCache *meshes, const Entity *entity, const Notifier *notifier,
                              flurry_error *error) {
    const MeshComponent *component = &entity->mesh;
    if (!component->present || mesh_cache_find(meshes, entity)) {
        return FLURRY_OK;
    }
    if (!ARRAY_RESERVE(meshes->at, meshes->capacity, meshes->count + 1)) {
        return FAIL_MEMORY(error);
    }
    const ModelRequest request = {component->file, component->exclude.at, component->exclude.count,
                                  plain};
    Model model;
    const flurry_status status = model_read(&request, &model, error);
    if (status) {
        mesh_free(&model.mesh);
        return status;
    }
    CachedMesh *cached = &meshes->at[meshes->count++];
    *cached = cached_mesh_of(component, &model);
    cached->keys = json_deep_copy(json_object_get(entity->json, "mesh"));
    warn_of_rounding(cached, component, model.rounding, notifier);
    return cached->mesh.failed ? FAIL_MEMORY(error) : FLURRY_OK;
}

Transform cached_mesh_frame(const CachedMesh *cached, const Transform *placed) {
    Transform frame = *placed;
    frame.offset = transform_point(placed, cached->anchor);
    return frame;
}

void mesh_cache_free(MeshCache *meshes) {
    for (size_t index = 0; index < meshes->count; index++) {
        mesh_free(&meshes->at[index].mesh);
        json_decref(meshes->at[index].keys);
    }
    free(meshes->at);
    *meshes = (MeshCache){0};
}
