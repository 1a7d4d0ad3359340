#include "scene/json/json_text.h"
#include "scene/live.h"
#include "scene/mouse.h"
#include "scene/scene.h"
#include "scene/tables/tables.h"

static bool store_parameters(json_t *root, const Settings *settings) {
    LiveParameter list[MOST_LIVE_PARAMETERS];
    const size_t count = live_list(settings, list);
    bool stored = true;
    for (const LiveParameter *live = list; live < list + count; live++) {
        stored &= json_object_set_new(json_object_get(root, live->group->name), live->row->name,
                                      live_as_json(settings, live)) == 0;
    }
    return stored;
}

static bool store_brush(json_t *mouse, const Settings *settings, flurry_button button) {
    const flurry_brush brush = mouse_brush(settings, button);
    const bool left = button == FLURRY_LEFT;
    return !(left ? settings->mouse.left : settings->mouse.right).present ||
           json_object_set_new(mouse, left ? "left" : "right", mouse_brush_as_json(&brush)) == 0;
}

static bool store_features(json_t *features, const Scene *scene, const bool *on) {
    bool stored = true;
    for (size_t id = 0; id < scene->feature_count; id++) {
        const char *name = scene->features[id].name;
        json_t *entry = json_object_get(features, name);
        const bool has_key = json_is_object(entry);
        stored &= json_object_set_new(has_key ? entry : features, has_key ? "on" : name,
                                      json_boolean(on[id])) == 0;
    }
    return stored;
}

void scene_write(const Scene *scene, const Settings *settings, const bool *on, Text *text) {
    json_t *root = json_deep_copy(scene->json);
    json_t *mouse = json_object_get(root, "mouse");
    const bool stored = store_parameters(root, settings) &&
                        store_brush(mouse, settings, FLURRY_LEFT) &&
                        store_brush(mouse, settings, FLURRY_RIGHT) &&
                        store_features(json_object_get(root, "features"), scene, on);
    json_text_append(text, stored ? root : NULL);
    json_decref(root);
}
