#include "scene/scene.h"

#include "base/array.h"
#include "base/file.h"
#include "scene/entities.h"
#include "scene/override.h"
#include "scene/tables.h"

#include <stdlib.h>
#include <string.h>

static flurry_status parse_json(const char *source, const char *text, size_t length, json_t **root,
                                flurry_error *error) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    const size_t skipped = strncmp(text, byte_order_mark, 3) == 0 ? 3 : 0;
    json_error_t cause;
    *root = json_loadb(text + skipped, length - skipped, JSON_REJECT_DUPLICATES, &cause);
    if (!*root) {
        return FAIL(error, FLURRY_BAD_INPUT, "%s:%d:%d: not valid JSON: %s", source, cause.line,
                    max_int(cause.column, 1), cause.text);
    }
    return json_is_object(*root) ? FLURRY_OK
                                 : FAIL(error, FLURRY_BAD_INPUT,
                                        "%s: a scene is an object {...}, not a list", source);
}

/* Comes before all else: a later format's keys would only be reported as unknown. */
static flurry_status check_version(Reader *reader, const json_t *root) {
    const double version = json_number_value(json_object_get(root, "version"));
    if (version > SCENE_FORMAT_VERSION) {
        reader_enter(reader, "version");
        return REFUSE(reader, "format %g needs a newer Flurry; this one reads up to format %d",
                      version, SCENE_FORMAT_VERSION);
    }
    return FLURRY_OK;
}

static flurry_status check_sides(Reader *reader, const BoundarySettings *sides) {
    const size_t mark = reader_enter(reader, "boundaries");
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const Boundary *low = &sides->at[axis][END_LOW];
        const Boundary *high = &sides->at[axis][END_HIGH];
        const char name = "xyz"[axis];
        if ((low->kind == BOUNDARY_PERIODIC) != (high->kind == BOUNDARY_PERIODIC)) {
            return REFUSE(reader, "%c_min and %c_max must both be \"periodic\", or neither", name,
                          name);
        }
        if (low->velocity.at[axis] != 0 || high->velocity.at[axis] != 0) {
            return REFUSE(reader, "the wall at %c_%s can only slide along itself: make its %c 0",
                          name, low->velocity.at[axis] != 0 ? "min" : "max", "uvw"[axis]);
        }
    }
    reader_leave(reader, mark);
    return FLURRY_OK;
}

/* Rules that join several keys. */
static flurry_status check_consistent(Reader *reader, const Settings *settings) {
    const DomainSettings *domain = &settings->domain;
    const size_t mark = reader_enter(reader, "domain");
    TRY(check_sides(reader, &domain->boundaries));
    const Vec3 size = domain->size.length;
    const double shortest = fmin(fmin(size.x, size.z), size.y > 0 ? size.y : INFINITY);
    if (round(shortest / domain->cell) < 2) {
        reader_enter(reader, "cell");
        return REFUSE(reader, "%g m leaves fewer than 2 cells across %g m; use at most %g",
                      domain->cell, shortest, shortest / 2);
    }
    reader_leave(reader, mark);

    const WindSettings *wind = &settings->wind;
    if (wind->profile.kind == PROFILE_LOG && wind->height <= wind->roughness) {
        reader_enter(reader, "wind.height");
        return REFUSE(reader, "%g m must be above the roughness length, %g m", wind->height,
                      wind->roughness);
    }
    if (wind->turbulence == TURBULENCE_LES && domain->size.dimensions == 2) {
        reader_enter(reader, "wind.turbulence");
        return REFUSE(reader, "the eddies of \"les\" need three dimensions; use \"rans\" in 2D");
    }
    if (settings->snow.present && domain->boundaries.at[AXIS_Z][0].kind == BOUNDARY_PERIODIC) {
        reader_enter(reader, "domain.boundaries.z_min");
        return REFUSE(reader, "snow needs a top to fall from, so z cannot be periodic");
    }
    return FLURRY_OK;
}

/* A table's speeds stand as they are, so whatever goes by the wind's speed goes by its greatest. */
static void take_speed_from_table(WindSettings *wind) {
    for (size_t index = 0; index < wind->profile.count; index++) {
        wind->speed = fmax(index > 0 ? wind->speed : 0, wind->profile.rows[index].speed);
    }
}

static flurry_status apply_overrides(Scene *scene, Overrides overrides, flurry_error *error) {
    for (size_t applied = 0;; applied++) {
        if (!entities_name(json_object_get(scene->json, "entities"))) {
            return FAIL_MEMORY(error);
        }
        if (applied == overrides.count) {
            return FLURRY_OK;
        }
        TRY(override_apply(scene->json, overrides.at[applied], error));
    }
}

static flurry_status resolve(Scene *scene, Overrides overrides, flurry_error *error) {
    Reader reader = {scene->source, overrides.at, overrides.count, error, ""};
    TRY(apply_overrides(scene, overrides, error));
    TRY(check_version(&reader, scene->json));
    TRY(parameters_read(&reader, scene_parameters, scene->json, &scene->settings));
    TRY(check_consistent(&reader, &scene->settings));
    take_speed_from_table(&scene->settings.wind);
    scene->output = (flurry_output){scene->settings.output.pictures, scene->settings.output.video};
    if (!scene->settings.name) {
        scene->settings.name = path_name(scene->source);
    }

    const size_t mark = reader_enter(&reader, "features");
    TRY(features_read(&reader, json_object_get(scene->json, "features"), scene->features));
    reader_leave(&reader, mark);

    json_t *list = json_object_get(scene->json, "entities");
    scene->entity_count = json_array_size(list);
    scene->entities = array_new(scene->entity_count, sizeof *scene->entities);
    reader_enter(&reader, "entities");
    TRY(scene->entities ? entities_read(&reader, list, scene->entities) : FAIL_MEMORY(error));
    TRY(entities_put_disabled_last(scene->entities, scene->entity_count, &scene->disabled_count,
                                   error));
    scene->entity_count -= scene->disabled_count;
    return FLURRY_OK;
}

flurry_status scene_parse(const char *source, const char *text, size_t length, Overrides overrides,
                          Scene **scene, flurry_error *error) {
    Scene *made = calloc(1, sizeof *made);
    if (made) {
        made->source = string_format("%s", source);
    }
    flurry_status status = made && made->source
                               ? parse_json(source, text, length, &made->json, error)
                               : FAIL_MEMORY(error);
    status = status ? status : resolve(made, overrides, error);
    if (status) {
        scene_destroy(made);
    }
    *scene = status ? NULL : made;
    return status;
}

flurry_status scene_load(const char *path, Overrides overrides, Scene **scene,
                         flurry_error *error) {
    *scene = NULL;
    Text text = {0};
    flurry_status status = file_read(path, &text, error);
    if (!status) {
        status = scene_parse(path, text_string(&text), text.length, overrides, scene, error);
    }
    text_free(&text);
    return status;
}

void scene_destroy(Scene *scene) {
    if (!scene) {
        return;
    }
    entities_free(scene->entities, scene->entity_count + scene->disabled_count);
    free(scene->settings.wind.profile.rows);
    json_decref(scene->json);
    free(scene->source);
    free(scene);
}
