#include "scene/instance.h"

#include "base/array.h"
#include "scene/entities.h"
#include "scene/json/document.h"
#include "scene/json/flatten.h"
#include "scene/json/json_members.h"
#include "scene/json/origins.h"
#include "scene/json/overlay.h"

#include <stdlib.h>
#include <string.h>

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

/* The caller frees it. */
static char *next_name(const Scene *scene, const char *stem) {
    const size_t length = strlen(stem);
    unsigned long last = 0;
    for (size_t index = 0; index < scene->entity_count + scene->disabled_count; index++) {
        const char *name = scene->entities[index].name;
        const bool is_alike = strncmp(name, stem, length) == 0 && name[length] == '_';
        const unsigned long number = is_alike ? strtoul(name + length + 1, NULL, 10) : 0;
        last = number > last ? number : last;
    }
    return string_format("%s_%lu", stem, last + 1);
}

flurry_status instance_spawn(Reader *reader, const Scene *scene, const char *text,
                             Instance *instance) {
    *instance = (Instance){0};
    json_t *description = NULL;
    if (strchr(text, '{')) {
        TRY(document_parse(scene->source, text, strlen(text), &description, reader->error));
    } else {
        description = json_pack("{ss}", "prototype", text);
    }
    const char *prototype = json_text_at(description, "prototype");
    char *name = next_name(scene, prototype ? prototype : "spawned");
    const flurry_status status = description && name
                                     ? instance_make(reader, scene, description, name, instance)
                                     : FAIL_MEMORY(reader->error);
    free(name);
    json_decref(description);
    return status;
}

void instance_free(Instance *instance) {
    entities_free(instance->entities, instance->count);
    json_decref(instance->json);
    *instance = (Instance){0};
}
