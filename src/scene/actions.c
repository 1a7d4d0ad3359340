#include "scene/actions.h"

#include "base/array.h"
#include "base/file.h"
#include "scene/instance.h"
#include "scene/live.h"
#include "scene/tables/parameter.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char features_path[] = "features.";

static flurry_status add(const Reader *reader, Rules *rules, Command command) {
    if ((command.kind != COMMAND_SPLAT && !command.name) ||
        !ARRAY_RESERVE(rules->commands, rules->command_capacity, rules->command_count + 1)) {
        return FAIL_MEMORY(reader->error);
    }
    rules->commands[rules->command_count++] = command;
    return FLURRY_OK;
}

/* A copy that lives as long as the rules; NULL without memory. */
static const char *keep(const Rules *rules, const char *text, size_t length) {
    json_t *copy = text ? json_stringn(text, length) : NULL;
    return json_array_append_new(json_object_get(rules->strings, "kept"), copy) == 0
               ? json_string_value(copy)
               : NULL;
}

static bool offer_keys(Nearest *nearest, json_t *object) {
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        nearest_offer(nearest, json_object_iter_key(at));
    }
    return json_object_get(object, nearest->wanted) != NULL;
}

flurry_status check_feature_name(const Reader *reader, const Scene *scene, const char *name) {
    Nearest nearest = {.wanted = name};
    return offer_keys(&nearest, json_object_get(scene->json, "features"))
               ? FLURRY_OK
               : REFUSE(reader, "unknown feature \"%s\"; the nearest known one is \"%s\"", name,
                        nearest.name);
}

static bool offer_entities(Nearest *nearest, const Scene *scene) {
    for (size_t index = 0; index < scene->entity_count + scene->disabled_count; index++) {
        if (string_equal(scene->entities[index].name, nearest->wanted)) {
            return true;
        }
        nearest_offer(nearest, scene->entities[index].name);
    }
    return false;
}

static flurry_status refuse_name(const Reader *reader, const char *what, const Nearest *nearest) {
    return nearest->name ? REFUSE(reader, "no %s is named \"%s\"; the nearest is \"%s\"", what,
                                  nearest->wanted, nearest->name)
                         : REFUSE(reader, "no %s is named \"%s\"", what, nearest->wanted);
}

flurry_status check_entity_name(const Reader *reader, const Scene *scene, const char *name) {
    Nearest nearest = {.wanted = name};
    return offer_entities(&nearest, scene) ||
                   offer_keys(&nearest, json_object_get(scene->rules.strings, "spawned"))
               ? FLURRY_OK
               : refuse_name(reader, "entity", &nearest);
}

static flurry_status read_setting(Reader *reader, Scene *scene, const Rule *rule, const char *path,
                                  json_t *value) {
    Rules *rules = &scene->rules;
    if (strncmp(path, features_path, strlen(features_path)) == 0) {
        const char *name = path + strlen(features_path);
        TRY(check_feature_name(reader, scene, name));
        return json_is_boolean(value)
                   ? add(reader, rules,
                         (Command){COMMAND_FEATURE, keep(rules, name, strlen(name)),
                                   .value = json_is_true(value)})
                   : REFUSE_VALUE(reader, "true or false", value);
    }
    Settings trial = scene->settings;
    LiveParameter live;
    flurry_error cause;
    if (live_find(&trial, path, &live, &cause) != FLURRY_OK) {
        return REFUSE(reader, "%s", cause.message);
    }
    TRY(parameter_read(reader, live.row, value, (char *)&trial + live.group->offset));
    return add(reader, rules,
               (Command){COMMAND_SET, keep(rules, path, strlen(path)),
                         .value = live_get(&trial, &live),
                         .seconds = json_is_number(value) ? rule->ramp.value : 0});
}

/* A path may be one key with dots, or objects within each other. It starts at `root` in the
 * reader's. */
static flurry_status read_settings(Reader *reader, Scene *scene, const Rule *rule, json_t *object,
                                   size_t root) {
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        json_t *value = json_object_iter_value(at);
        const size_t mark = reader_enter(reader, json_object_iter_key(at));
        TRY(json_is_object(value) ? read_settings(reader, scene, rule, value, root)
                                  : read_setting(reader, scene, rule, reader->path + root, value));
        reader_leave(reader, mark);
    }
    return FLURRY_OK;
}

static flurry_status read_set(Reader *reader, Scene *scene, const Rule *rule, json_t *value) {
    return json_is_object(value)
               ? read_settings(reader, scene, rule, value, strlen(reader->path) + 1)
               : REFUSE_VALUE(reader, "paths and values, such as {\"wind.speed\": 12}", value);
}

static flurry_status read_name(const Reader *reader, const json_t *value, const char **name) {
    *name = json_string_value(value);
    return *name ? FLURRY_OK : REFUSE_VALUE(reader, "a name in quotes", value);
}

static flurry_status read_toggle(Reader *reader, Scene *scene, const Rule *rule, json_t *value) {
    (void)rule;
    Command command = {COMMAND_FEATURE, .value = FEATURE_FLIP};
    TRY(read_name(reader, value, &command.name));
    TRY(check_feature_name(reader, scene, command.name));
    return add(reader, &scene->rules, command);
}

static flurry_status read_removal(Reader *reader, Scene *scene, const Rule *rule, json_t *value) {
    (void)rule;
    Command command = {.kind = COMMAND_REMOVE};
    TRY(read_name(reader, value, &command.name));
    return add(reader, &scene->rules, command);
}

/* Makes it once, to find its faults now and to learn its names. */
static flurry_status check_spawn(Reader *reader, const Scene *scene, const char *text) {
    Instance instance;
    flurry_status status = instance_spawn(reader, scene, text, &instance);
    for (size_t index = 0; !status && index < instance.count; index++) {
        const Entity *entity = &instance.entities[index];
        json_object_set_new(json_object_get(scene->rules.strings, "spawned"), entity->name,
                            json_true());
        flurry_error cause;
        if (entity->mesh.present && file_check_readable(entity->mesh.file, &cause) != FLURRY_OK) {
            status = REFUSE(reader, "%s", cause.message);
        }
    }
    instance_free(&instance);
    return status;
}

static flurry_status read_spawn(Reader *reader, Scene *scene, const Rule *rule, json_t *value) {
    (void)rule;
    Nearest nearest = {.wanted = json_string_value(value)};
    Command command = {COMMAND_SPAWN, .name = nearest.wanted};
    if (json_is_object(value)) {
        char *text = json_dumps(value, JSON_COMPACT);
        command.name = keep(&scene->rules, text, text ? strlen(text) : 0);
        free(text);
    } else if (!nearest.wanted) {
        return REFUSE_VALUE(reader, "an entity {...} or a name", value);
    } else if (offer_entities(&nearest, scene)) {
        return add(reader, &scene->rules, command);
    } else if (!offer_keys(&nearest, json_object_get(scene->json, "prototypes"))) {
        return refuse_name(reader, "entity or prototype", &nearest);
    }
    TRY(add(reader, &scene->rules, command));
    return check_spawn(reader, scene, command.name);
}

/* In the order in which they are done. Each takes one value, or a list of them. */
static const struct {
    const char *key;
    flurry_status (*read)(Reader *reader, Scene *scene, const Rule *rule, json_t *value);
} actions[] = {
    {"set", read_set}, {"toggle", read_toggle}, {"remove", read_removal}, {"spawn", read_spawn}};

flurry_status actions_read(Reader *reader, Scene *scene, json_t *object, Rule *rule) {
    Rules *rules = &scene->rules;
    rule->first_command = rules->command_count;
    for (size_t action = 0; action < COUNT_OF(actions); action++) {
        json_t *value = json_object_get(object, actions[action].key);
        const bool is_list = json_is_array(value);
        const size_t mark = reader_enter(reader, actions[action].key);
        for (size_t index = 0; index < (is_list ? json_array_size(value) : value != NULL);
             index++) {
            TRY(actions[action].read(reader, scene, rule,
                                     is_list ? json_array_get(value, index) : value));
        }
        reader_leave(reader, mark);
    }
    if (rule->splat.present) {
        TRY(add(reader, rules,
                (Command){COMMAND_SPLAT, .splat = splat_from_settings(&rule->splat)}));
    }
    if (rule->emit) {
        TRY(add(reader, rules,
                (Command){COMMAND_EMIT, keep(rules, rule->emit, strcspn(rule->emit, ":")),
                          .subject = pattern_subject(rule->emit)}));
    }
    rule->command_count = rules->command_count - rule->first_command;
    if (rule->ramp.given && !json_object_get(object, "set")) {
        return REFUSE(reader, "ramp goes with set");
    }
    return rule->command_count > 0
               ? FLURRY_OK
               : REFUSE(reader, "it does nothing; give set, toggle, splat, spawn, remove or emit");
}

flurry_status actions_check(Reader *reader, Scene *scene, json_t *object, Rule *rule) {
    (void)object;
    reader_enter(reader, "remove");
    for (size_t index = 0; index < rule->command_count; index++) {
        const Command *command = &scene->rules.commands[rule->first_command + index];
        TRY(command->kind == COMMAND_REMOVE ? check_entity_name(reader, scene, command->name)
                                            : FLURRY_OK);
    }
    return FLURRY_OK;
}
