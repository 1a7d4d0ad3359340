#include "site/site.h"

#include "base/array.h"
#include "site/fit.h"
#include "site/grounding.h"
#include "site/region.h"

#include <stdlib.h>
#include <string.h>

static size_t count_all(const Scene *scene) {
    return scene->entity_count + scene->disabled_count;
}

static flurry_status read_files(Siting *siting, const Entity *entity, const Notifier *notifier,
                                flurry_error *error) {
    if (entity->terrain.present && entity->enabled) {
        if (siting->terrain.entity) {
            return FAIL(error, FLURRY_BAD_INPUT,
                        "%s is a terrain too, and a scene has one; join tiles with gdal_merge.py",
                        siting->terrain.entity->name);
        }
        TRY(terrain_load(&siting->terrain, entity, notifier, error));
    }
    const bool matters = entity->enabled || domain_is_fitted(&siting->given->settings.domain);
    return matters ? models_load(&siting->models, entity, notifier, error) : FLURRY_OK;
}

static void find_north(Siting *siting, Vec3 place) {
    Settings *settings = &siting->scene.settings;
    settings->wind.north =
        settings->north.given ? settings->north.value : terrain_north(&siting->terrain, place);
}

/* The margins go by the wind, and north by where the domain is. So north is first taken for the
 * terrain's middle, which on any map is near enough for those. */
static flurry_status orient_and_fit(Siting *siting, const GridShape *kept, const Notifier *notifier,
                                    flurry_error *error) {
    const Bounds *land = &siting->terrain.bounds;
    find_north(siting, vec3_lerp(land->low, land->high, 0.5));
    TRY(fit_domain(siting, kept, notifier, error));
    const Region region = region_of_domain(&siting->scene.settings.domain);
    find_north(siting, transform_point(&region.to_world, vec3(region.length[AXIS_X] / 2,
                                                              region.length[AXIS_Y] / 2, 0)));
    return FLURRY_OK;
}

flurry_status siting_make(Siting *siting, const Scene *scene, const GridShape *kept,
                          const Notifier *notifier, flurry_error *error) {
    *siting = (Siting){.given = scene, .scene = *scene};
    Entity *entities = siting->scene.entities = array_new(count_all(scene), sizeof *entities);
    if (!entities) {
        return FAIL_MEMORY(error);
    }
    memcpy(entities, scene->entities, count_all(scene) * sizeof *entities);
    for (size_t index = 0; index < count_all(scene); index++) {
        const flurry_status status = read_files(siting, &scene->entities[index], notifier, error);
        if (status) {
            error_prefix(error, "%s: entities.%s", scene->source, entities[index].name);
            return status;
        }
    }
    flurry_status status = grounding_apply(entities, count_all(scene), &siting->terrain, error);
    status = status ? status : orient_and_fit(siting, kept, notifier, error);
    if (status) {
        error_prefix(error, "%s", scene->source);
    }
    return status;
}

static void free_unless_shared(Points own, Points given) {
    if (own.at != given.at) {
        free(own.at);
    }
}

void siting_free(Siting *siting) {
    for (size_t index = 0; siting->scene.entities && index < count_all(siting->given); index++) {
        const Entity *own = &siting->scene.entities[index];
        const Entity *given = &siting->given->entities[index];
        free_unless_shared(own->probe.points, given->probe.points);
        free_unless_shared(own->fence.points, given->fence.points);
    }
    free(siting->scene.entities);
    terrain_free(&siting->terrain);
    models_free(&siting->models);
    *siting = (Siting){0};
}
