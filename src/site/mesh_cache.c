#include "site/mesh_cache.h"

#include "base/array.h"
#include "base/file.h"
#include "geometry/openings.h"
#include "geometry/skirts.h"
#include "io/mesh_reader.h"

#include <stdlib.h>

static const Colour plain = {150, 120, 100};

/* Rounding is worth a warning beyond this many metres, or this share of the model's length. */
static const double harmless_rounding = 0.01;
static const double harmless_rounding_share = 1e-4;

static bool is_same(const MeshComponent *a, const MeshComponent *b) {
    bool same = string_equal(a->file, b->file) && a->units == b->units && a->up == b->up &&
                a->hollow == b->hollow && a->exclude.count == b->exclude.count;
    for (size_t index = 0; same && index < a->exclude.count; index++) {
        same = string_equal(a->exclude.at[index], b->exclude.at[index]);
    }
    return same;
}

const Prop *models_find(const Models *models, const Entity *entity) {
    for (size_t index = 0; entity->mesh.present && index < models->count; index++) {
        if (is_same(&models->at[index].component, &entity->mesh)) {
            return &models->at[index];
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
static Prop prop_of(const MeshComponent *component, const Model *model) {
    const Transform upright = upright_in_metres(component);
    Prop prop = {.component = *component,
                 .mesh = model->mesh,
                 .anchor = transform_point(&upright, model->anchor),
                 .has_site = model->has_site};
    for (size_t vertex = 0; vertex < prop.mesh.vertex_count; vertex++) {
        float *position = prop.mesh.positions[vertex];
        vec3_to_floats(transform_point(&upright, vec3_from_floats(position)), position);
    }
    const Bounds bounds = mesh_bounds(&prop.mesh, 0);
    prop.size = vec3_subtract(bounds.high, bounds.low);
    prop.is_ground = mesh_is_ground(&prop.mesh);
    if (prop.is_ground) {
        skirt_add_rim(&prop.mesh);
    } else if (!component->hollow) {
        prop.shut_area = openings_shut(&prop.mesh, plain);
    }
    return prop;
}

static void warn_of_rounding(const Prop *prop, double rounding, const Notifier *notifier) {
    const double moved = rounding * length_unit_metres(prop->component.units);
    if (moved > fmin(harmless_rounding, harmless_rounding_share * vec3_length(prop->size))) {
        notify(notifier, FLURRY_NOTICE_WARNING,
               "%s lies %.0f m from its own origin, where single precision moves its vertices by "
               "up to %.2g m; export it near (0, 0, 0), and place it with \"position\"",
               path_name(prop->component.file), vec3_length(prop->anchor), moved);
    }
}

flurry_status models_load(Models *models, const Entity *entity, const Notifier *notifier,
                          flurry_error *error) {
    const MeshComponent *component = &entity->mesh;
    if (!component->present || models_find(models, entity)) {
        return FLURRY_OK;
    }
    if (!ARRAY_RESERVE(models->at, models->capacity, models->count + 1)) {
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
    Prop *prop = &models->at[models->count++];
    *prop = prop_of(component, &model);
    warn_of_rounding(prop, model.rounding, notifier);
    return prop->mesh.failed ? FAIL_MEMORY(error) : FLURRY_OK;
}

Transform prop_frame(const Prop *prop, const Transform *placed) {
    Transform frame = *placed;
    frame.offset = transform_point(placed, prop->anchor);
    return frame;
}

void models_free(Models *models) {
    for (size_t index = 0; index < models->count; index++) {
        mesh_free(&models->at[index].mesh);
    }
    free(models->at);
    *models = (Models){0};
}
