/* A scene: read, checked, and with every default filled in. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "base/text.h"
#include "flurry/scene.h"
#include "scene/features.h"
#include "scene/override.h"
#include "scene/rules.h"
#include "scene/settings.h"

typedef struct flurry_scene {
    char *source;        /* the file, for messages */
    struct json_t *json; /* the resolved form; it owns the strings below */
    Settings settings;
    Feature features[FEATURE_COUNT];
    Entity *entities;    /* the enabled ones, followed by the disabled */
    size_t entity_count; /* of the enabled */
    size_t disabled_count;
    Rules rules;
    flurry_output output;
    struct Weather *weather; /* see sim/weather.h; NULL without any */
} Scene;

/* `source` names the text in messages, and paths in the text are relative to it. */
flurry_status scene_parse(const char *source, const char *text, size_t length, Overrides overrides,
                          Scene **scene, flurry_error *error);
flurry_status scene_load(const char *path, Overrides overrides, Scene **scene, flurry_error *error);
void scene_destroy(Scene *scene);

/* Appends the resolved scene as JSON that reads back to the same values, with the live parameters
 * and brushes of `settings` and the features' states from `on`. */
void scene_write(const Scene *scene, const Settings *settings, const bool on[FEATURE_COUNT],
                 Text *text);

#endif
