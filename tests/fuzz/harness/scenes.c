#include "fuzz/harness/scenes.h"

#include "fuzz/target.h"
#include "sim/estimate.h"
#include "site/advice.h"
#include "weather/weather.h"

static Text as_text(const Scene *scene) {
    bool on[MOST_FEATURES];
    for (size_t index = 0; index < scene->feature_count; index++) {
        on[index] = scene->features[index].on;
    }
    Text text = {0};
    scene_write(scene, &scene->settings, on, &text);
    return text;
}

static void check_round_trip(const Scene *scene) {
    flurry_error error = {""};
    Scene *again = NULL;
    Text first = as_text(scene);
    fuzz_require(scene_parse(scene->source, first.data, first.length, (Overrides){0}, &again,
                             &error) == FLURRY_OK,
                 "%s\n%s", error.message, first.data);
    Text second = as_text(again);
    fuzz_require(string_equal(first.data, second.data), "\n%s\n%s", first.data, second.data);
    text_free(&first);
    text_free(&second);
    scene_destroy(again);
}

static flurry_status rehearse(const Scene *scene, Site *site, Solids *solids, flurry_error *error) {
    const Notifier deaf = {0};
    Plan plans[MOST_LEVELS];
    TRY(site_make(site, scene, NULL, &deaf, error));
    TRY(plan_levels(site, NULL, NULL, plans, error));
    TRY(solids_make(solids, site, scene_entities(&site->scene), &plans->shape, error));
    advise_on_entities(site, &plans->shape, solids, &deaf);
    advise_on_grid(site, &plans->shape, &deaf);
    const Estimate estimate = estimate_run(site, plans);
    fuzz_require(estimate.seconds >= 0 && plans->memory_bytes > 0, "%g s, %g bytes\n",
                 estimate.seconds, plans->memory_bytes);
    return FLURRY_OK;
}

void fuzz_scene(const void *text, size_t length, Overrides overrides) {
    flurry_error error = {""};
    Scene *scene = NULL;
    const char *path = fuzz_file("scene.json", text, length);
    if (!fuzz_accepted(scene_load(path, overrides, &scene, &error), &error)) {
        return;
    }
    check_round_trip(scene);
    if (fuzz_accepted(weather_attach(scene, &error), &error)) {
        Site site = {0};
        Solids solids = {0};
        fuzz_accepted(rehearse(scene, &site, &solids, &error), &error);
        solids_free(&solids);
        site_free(&site);
    }
    scene_destroy(scene);
}
