#include "site/mesh_cache.h"

#include "base/array.h"
#include "base/file.h"
#include "geometry/openings.h"
#include "geometry/skirts.h"
#include "io/mesh_reader.h"
#include "io/model/stated_frame.h"
#include "io/reprojection.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static const Colour plain = {150, 120, 100};

/* Rounding is worth a warning beyond this many metres, or this share of the model's length. */
static const double harmless_rounding = 0.01;
static const double harmless_rounding_share = 1e-4;

/* In metres. A model whose base is no higher than this above its z = 0 has its ground at 0. */
static const double highest_plinth = 2;

enum { MOST_FAULTS_TOLD = 10 };

/* As the scene writes it: the site takes that key from a town, once it is on the ground. */
static bool is_written_on_ground(const Entity *entity) {
    return json_is_true(json_object_get(entity->json, "on_ground"));
}

const CachedMesh *mesh_cache_find(const MeshCache *meshes, const Entity *entity) {
    for (size_t index = 0; entity->mesh.present && index < meshes->count; index++) {
        const CachedMesh *cached = &meshes->at[index];
        if (json_equal(cached->keys, json_object_get(entity->json, "mesh")) &&
            (!cached->town.buildings || cached->on_ground == is_written_on_ground(entity))) {
            return cached;
        }
    }
    return NULL;
}

static void cached_mesh_free(CachedMesh *cached) {
    model_free(&(Model){cached->mesh, .faults = cached->faults, .town = cached->town});
    json_decref(cached->keys);
}

static bool has_axes(const FileFrame *frame) {
    return vec3_length(vec3(XYZ(frame->axes[AXIS_Z]))) > 0.5;
}

/* What the scene writes wins over what the file says. */
static void choose_frame(CachedMesh *cached, const MeshComponent *component,
                         const Notifier *notifier) {
    FileFrame *frame = &cached->frame;
    const double given = length_unit_metres(component->units);
    const bool states_unit = frame->unit > 0 && isfinite(frame->unit);
    cached->unit_source = given > 0 ? SAID_BY_SCENE : states_unit ? SAID_BY_FILE : ASSUMED;
    cached->up_source = component->up != UP_OF_FILE ? SAID_BY_SCENE
                        : has_axes(frame)           ? SAID_BY_FILE
                                                    : ASSUMED;
    if (given > 0 && states_unit && fabs(given / frame->unit - 1) > 1e-3) {
        notify(notifier, FLURRY_NOTICE_WARNING,
               "%s says that its unit is %.4g m, but mesh.units makes it %.4g m",
               path_name(component->file), frame->unit, given);
    }
    frame->unit = given > 0 ? given : states_unit ? frame->unit : 1;
    if (cached->up_source != SAID_BY_FILE) {
        stated_frame_set_up(frame, component->up == UP_OF_FILE
                                       ? mesh_format_has_y_up(component->file)
                                       : component->up == UP_Y);
    }
}

static void make_upright(CachedMesh *cached, Vec3 anchor) {
    Transform upright = transform_identity();
    for (int row = 0; row < AXIS_COUNT; row++) {
        for (int column = 0; column < AXIS_COUNT; column++) {
            upright.columns[column].at[row] = cached->frame.unit * cached->frame.axes[row][column];
        }
    }
    cached->anchor = transform_point(&upright, anchor);
    for (size_t vertex = 0; vertex < cached->mesh.vertex_count; vertex++) {
        float *position = cached->mesh.positions[vertex];
        vec3_to_floats(transform_point(&upright, vec3_from_floats(position)), position);
    }
}

/* A ground floor counts if it is within the model. What is below it is a cellar. */
static void measure(CachedMesh *cached) {
    const Bounds bounds = mesh_bounds(&cached->mesh, 0);
    const double base = cached->anchor.z + bounds.low.z;
    const double stated = cached->frame.has_ground ? cached->frame.unit * cached->frame.ground : 0;
    cached->size = bounds_size(&bounds);
    cached->foot = vec3_add(cached->anchor, bounds_centre(&bounds));
    cached->foot.z = stated > base - highest_plinth && stated < base + cached->size.z ? stated
                     : base < highest_plinth && base + cached->size.z > 0             ? 0
                                                                                      : base;
}

static void close_up(CachedMesh *cached, const MeshComponent *component) {
    cached->is_ground = mesh_is_ground(&cached->mesh);
    if (cached->is_ground) {
        skirt_add_rim(&cached->mesh);
    } else if (!component->hollow) {
        cached->shut_area = openings_shut(&cached->mesh, plain);
    }
}

/* A town is in metres on the site's map already. Its origin is put in its middle. */
static void take_town(CachedMesh *cached, const MeshComponent *component, Vec3 anchor) {
    cached->unit_source = component->units != UNIT_OF_FILE ? SAID_BY_SCENE
                          : cached->town.states_unit       ? SAID_BY_FILE
                                                           : ASSUMED;
    cached->up_source = SAID_BY_FILE;
    cached->anchor = anchor;
    measure(cached);
    cached->foot.z = cached->town.has_altitude ? mesh_bounds(&cached->mesh, 0).low.z : 0;
    if (cached->town.system || hypot(cached->foot.x, cached->foot.y) > vec3_length(cached->size)) {
        cached->map_place = vec3(round(cached->foot.x), round(cached->foot.y), 0);
    }
    cached->anchor = vec3_subtract(cached->anchor, cached->map_place);
    cached->foot = vec3_subtract(cached->foot, cached->map_place);
}

/* An IFC model's origin, and a point along its x axis, are carried to the site's map. */
static flurry_status find_map_place(CachedMesh *cached, const MeshComponent *component,
                                    const Terrain *terrain, flurry_error *error) {
    const FileFrame *frame = &cached->frame;
    const Label code = label_format("EPSG:%d", (int)frame->map_epsg);
    const char *system = component->coordinate_system ? component->coordinate_system
                         : frame->map_epsg > 0        ? code.text
                                                      : NULL;
    const char *site = terrain->map.coordinate_system;
    cached->map_place = vec3(XYZ(frame->map_place));
    cached->map_turn = frame->map_turn;
    if (!system || (terrain->entity && !site)) {
        return FLURRY_OK;
    }
    Reprojection way;
    flurry_status status = reprojection_open(&way, system, site, cached->map_place, error);
    const double unit = way.map_unit;
    const Vec3 own = vec3_scale(cached->map_place, unit > 0 ? 1 / unit : 1);
    if (!status && unit > 0 && unit != 1) {
        reprojection_close(&way);
        status = reprojection_open(&way, system, site, own, error);
    }
    const Vec3 step = vec3(cos_degrees(frame->map_turn), sin_degrees(frame->map_turn), 0);
    const Vec3 origin = reprojection_apply(&way, own);
    const Vec3 along = vec3_subtract(reprojection_apply(&way, vec3_add(own, step)), origin);
    if (!status && unit > 0 && isfinite(along.x + along.y)) {
        cached->map_place = vec3(origin.x, origin.y, cached->map_place.z);
        cached->map_turn = round(1e4 * atan2(along.y, along.x) * 180 / PI) / 1e4;
        cached->town.system = string_format("%s", way.to);
        cached->town.system_name = string_format("%s", way.to_name);
        cached->town.source_name = string_format("%s", way.from_name);
    }
    reprojection_close(&way);
    return status;
}

static void warn_of_rounding(const CachedMesh *cached, const MeshComponent *component,
                             double rounding, const Notifier *notifier) {
    const double moved = rounding * cached->frame.unit;
    if (moved > fmin(harmless_rounding, harmless_rounding_share * vec3_length(cached->size))) {
        notify(notifier, FLURRY_NOTICE_WARNING,
               "%s lies %.0f m from its own origin, where single precision moves its vertices by "
               "up to %.2g m; export it near (0, 0, 0), and place it with \"position\"",
               path_name(component->file), vec3_length(cached->anchor), moved);
    }
}

static void warn_of_faults(const CachedMesh *cached, const char *path, const Notifier *notifier) {
    size_t count = 0;
    for (const char *line = text_string(&cached->faults); *line; line = strchr(line, '\n') + 1) {
        if (count++ < MOST_FAULTS_TOLD) {
            notify(notifier, FLURRY_NOTICE_WARNING, "%s: %.*s", path_name(path),
                   (int)strcspn(line, "\n"), line);
        }
    }
    if (count > MOST_FAULTS_TOLD) {
        notify(notifier, FLURRY_NOTICE_WARNING,
               "%s: %zu more parts are left out or not as drawn; flurry check --json names them",
               path_name(path), count - MOST_FAULTS_TOLD);
    }
}

static flurry_status read_model(const Entity *entity, const Terrain *terrain,
                                const Notifier *notifier, Model *model, flurry_error *error) {
    const MeshComponent *component = &entity->mesh;
    const HeightField ground = terrain->entity ? terrain_on_map(terrain) : (HeightField){0};
    const ModelRequest request = {
        component->file,
        component->exclude.at,
        component->exclude.count,
        plain,
        .town = {terrain->map.coordinate_system, component->coordinate_system,
                 terrain->entity ? &ground : NULL, entity->on_ground, component->layer,
                 component->height_field, length_unit_metres(component->units),
                 component->default_height},
        .notifier = notifier};
    return model_read(&request, model, error);
}

/* A code in the file that names no map leaves its coordinates as the site's. */
static flurry_status settle(CachedMesh *cached, const MeshComponent *component, const Model *model,
                            const Terrain *terrain, const Notifier *notifier, flurry_error *error) {
    warn_of_faults(cached, component->file, notifier);
    if (cached->town.buildings > 0) {
        take_town(cached, component, model->anchor);
        return FLURRY_OK;
    }
    choose_frame(cached, component, notifier);
    make_upright(cached, model->anchor);
    measure(cached);
    close_up(cached, component);
    warn_of_rounding(cached, component, model->rounding, notifier);
    flurry_error cause;
    if (cached->frame.has_map && component->georeferenced &&
        find_map_place(cached, component, terrain, &cause) != FLURRY_OK) {
        if (component->coordinate_system) {
            return FAIL(error, FLURRY_BAD_INPUT, "%s: %s", component->file, cause.message);
        }
        notify(notifier, FLURRY_NOTICE_WARNING, "%s is taken to be on the site's map: %s",
               path_name(component->file), cause.message);
    }
    return cached->mesh.failed ? FAIL_MEMORY(error) : FLURRY_OK;
}

flurry_status mesh_cache_load(MeshCache *meshes, const Entity *entity, Terrain *terrain,
                              const Notifier *notifier, flurry_error *error) {
    const MeshComponent *component = &entity->mesh;
    if (!component->present || mesh_cache_find(meshes, entity)) {
        return FLURRY_OK;
    }
    if (!ARRAY_RESERVE(meshes->at, meshes->capacity, meshes->count + 1)) {
        return FAIL_MEMORY(error);
    }
    Model model;
    flurry_status status = read_model(entity, terrain, notifier, &model, error);
    CachedMesh cached = {.mesh = model.mesh,
                         .has_site = model.has_site,
                         .frame = model.frame,
                         .town = model.town,
                         .faults = model.faults};
    status = status ? status : settle(&cached, component, &model, terrain, notifier, error);
    const bool is_unmoved = entity->to_world.offset.x == 0 && entity->to_world.offset.y == 0;
    if (!status && is_unmoved && !terrain->entity && !terrain->coordinate_system &&
        cached.town.system && cached.town.system_name) {
        status = terrain_take_system(terrain, cached.town.system, cached.town.system_name, error);
    }
    if (status) {
        cached_mesh_free(&cached);
        return status;
    }
    cached.keys = json_deep_copy(json_object_get(entity->json, "mesh"));
    cached.on_ground = is_written_on_ground(entity);
    meshes->at[meshes->count++] = cached;
    return FLURRY_OK;
}

Transform cached_mesh_frame(const CachedMesh *cached, const Transform *placed) {
    Transform frame = *placed;
    frame.offset = transform_point(placed, cached->anchor);
    return frame;
}

void mesh_cache_free(MeshCache *meshes) {
    for (size_t index = 0; index < meshes->count; index++) {
        cached_mesh_free(&meshes->at[index]);
    }
    free(meshes->at);
    *meshes = (MeshCache){0};
}
