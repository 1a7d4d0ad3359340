#include "scene/instance.h"

#include "base/array.h"
#include "scene/entities.h"
#include "scene/flatten.h"
#include "scene/origins.h"
#include "scene/overlay.h"

flurry_status instance_make(Reader *reader, const Scene *scene, json_t *description,
                            const char *name, Instance *instance) {
    *instance = (Instance){0};
    json_t *unnamed = json_pack("{ss}", "name", name);
    json_t *list = json_pack("[o]", overlay(unnamed, description));
    json_t *flat = NULL;
    const flurry_status status =
        unnamed && list ? entities_flatten(reader, json_object_get(scene->json, "prototypes"), list,
                                           (Overrides){0}, &flat)
                        : FAIL_MEMORY(reader->error);
    instance->json = without_origins(flat);
    json_decref(flat);
    json_decref(list);
    json_decref(unnamed);
    TRY(status);
    instance->count = json_array_size(instance->json);
    instance->entities = array_new(instance->count, sizeof *instance->entities);
    return instance->json && instance->entities
               ? entities_read(reader, instance->json, scene->entities,
                               scene->entity_count + scene->disabled_count, instance->entities)
               : FAIL_MEMORY(reader->error);
}

void instance_free(Instance *instance) {
    entities_free(instance->entities, instance->count);
    json_decref(instance->json);
    *instance = (Instance){0};
}
