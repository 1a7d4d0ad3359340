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

flurry_status instance_flatten(Reader *reader, const Scene *scene, const char *text,
                               LastNumber *last_number, void *context, Instance *instance) {
    *instance = (Instance){0};
    json_t *description = NULL;
    if (strchr(text, '{')) {
        TRY(document_parse(scene->source, text, strlen(text), &description, reader->error));
    } else {
        description = json_pack("{ss}", "prototype", text);
    }
    const char *prototype = json_text_at(description, "prototype");
    const char *stem = prototype ? prototype : "spawned";
    json_t *unnamed =
        json_pack("{so}", "name", json_sprintf("%s_%lu", stem, last_number(context, stem) + 1));
    json_t *list = description && unnamed ? json_pack("[o]", overlay(unnamed, description)) : NULL;
    json_t *flat = NULL;
    const flurry_status status =
        list ? entities_flatten(reader, json_object_get(scene->json, "prototypes"), list,
                                (Overrides){0}, &flat)
             : FAIL_MEMORY(reader->error);
    instance->json = without_origins(flat);
    json_decref(flat);
    json_decref(list);
    json_decref(unnamed);
    json_decref(description);
    TRY(status);

    instance->count = json_array_size(instance->json);
    instance->entities = array_new(instance->count, sizeof *instance->entities);
    return instance->json && instance->entities ? FLURRY_OK : FAIL_MEMORY(reader->error);
}

static unsigned long last_number_in(void *context, const char *stem) {
    const EntityList *entities = context;
    const size_t length = strlen(stem);
    unsigned long last = 0;
    for (size_t index = 0; index < entities->count; index++) {
        const char *name = entities->at[index].name;
        const bool is_alike = strncmp(name, stem, length) == 0 && name[length] == '_';
        const unsigned long number = is_alike ? strtoul(name + length + 1, NULL, 10) : 0;
        last = number > last ? number : last;
    }
    return last;
}

flurry_status instance_spawn(Reader *reader, const Scene *scene, const char *text,
                             Instance *instance) {
    EntityList all = {scene->entities, scene->entity_count + scene->disabled_count};
    TRY(instance_flatten(reader, scene, text, last_number_in, &all, instance));
    return entities_read(reader, instance->json, all.at, all.count, instance->entities);
}

void instance_free(Instance *instance) {
    entities_free(instance->entities, instance->count);
    json_decref(instance->json);
    *instance = (Instance){0};
}
