/* A benchmark, not a test: the time to spawn entities in a running world, step it, remove them and
 * step it again, through the public interface. */
#include "base/array.h"
#include "base/error.h"
#include "base/system/system.h"
#include "base/text.h"

#include <flurry/flurry.h>

#include <math.h>
#include <stdio.h>

enum { ROUNDS = 5, FEW = 1000, MANY = 10000 };

static const char scene_text[] = "{\"domain\": {\"size\": [25, 25, 8], \"cell\": 1}, \"wind\": "
                                 "{\"speed\": 5}, \"snow\": {\"depth\": 0.1},"
                                 " \"prototypes\": {\"bare\": {}, \"own\": {\"counter\": {}}, "
                                 "\"zone\": {\"zone\": {\"size\": [1, 1, 1]}},"
                                 " \"box\": {\"box\": {\"size\": [0.2, 0.2, 1]}}, \"family\": "
                                 "{\"children\": [{\"light\": {}}]}}}";

static flurry_status count(void *calls, flurry_sim *sim, const flurry_entity *entity,
                           flurry_error *error) {
    (void)sim, (void)entity, (void)error;
    ++*(long *)calls;
    return FLURRY_OK;
}

static flurry_status come_and_go(flurry_sim *sim, const char *prototype, int entities,
                                 flurry_error *error) {
    for (int index = 0; index < entities; index++) {
        char text[128];
        const int row = index / 100;
        snprintf(text, sizeof text, "{\"prototype\": \"%s\", \"position\": [%g, %g, 0]}", prototype,
                 2 + index % 100 * 0.21, 2 + row * 0.21);
        TRY(flurry_sim_spawn(sim, text, error));
    }
    TRY(flurry_sim_step(sim, error));
    for (int index = 0; index < entities; index++) {
        TRY(flurry_sim_remove(sim, label_format("%s_%d", prototype, index + 1).text, error));
    }
    TRY(flurry_sim_step(sim, error));
    return flurry_sim_wait(sim, error);
}

static flurry_status report(const flurry_scene *scene, const char *prototype, flurry_error *error) {
    flurry_sim *sim = NULL;
    TRY(flurry_sim_create(scene, NULL, &sim, error));
    double least[] = {INFINITY, INFINITY};
    flurry_status status = FLURRY_OK;
    for (int round = 0; !status && round < 2 * ROUNDS; round++) {
        const double start = system_seconds();
        status = come_and_go(sim, prototype, round % 2 ? MANY : FEW, error);
        least[round % 2] = fmin(least[round % 2], system_seconds() - start);
    }
    printf("%-10s%10.1f%10.1f%8.1f\n", prototype, 1e3 * least[0], 1e3 * least[1],
           least[1] / least[0]);
    flurry_sim_destroy(sim);
    return status;
}

int main(void) {
    static const char *const prototypes[] = {"bare", "own", "family", "zone", "box"};
    flurry_error error;
    flurry_registry *registry = NULL;
    flurry_scene *scene = NULL;
    long calls = 0;
    bool failed = flurry_registry_create(&registry, &error) ||
                  flurry_registry_add_component(registry, "counter", count, &calls, &error) ||
                  flurry_scene_parse_with(registry, scene_text, NULL, 0, &scene, &error);
    printf("%-10s%7d ms%7d ms%8s\n", "entity", FEW, MANY, "ratio");
    for (size_t index = 0; !failed && index < COUNT_OF(prototypes); index++) {
        failed = report(scene, prototypes[index], &error);
    }
    if (failed) {
        fprintf(stderr, "%s\n", error.message);
    }
    flurry_scene_destroy(scene);
    flurry_registry_destroy(registry);
    return failed;
}
