/* A driver may fail at any call. */
#include "device/layers/failing.h"
#include "kernels/tour.h"
#include "support/test.h"

static flurry_status live(const flurry_scene *scene, long doomed, flurry_error *error) {
    failing.calls = 0;
    failing.doomed = doomed;
    failing.failed = NULL;
    const flurry_sim_options options = {.struct_size = sizeof options, .device = "0"};
    flurry_sim *sim = NULL;
    flurry_status status = flurry_sim_create(scene, &options, &sim, error);
    status = status ? status : tour(sim, NULL, error);
    if (sim && status) {
        assert_int_equal(flurry_sim_step(sim, NULL), status);
    }
    flurry_sim_destroy(sim);
    assert_that(failing.held == 0, "%ld objects are left after call %ld, %s, failed",
                (long)failing.held, doomed, failing.failed);
    return status;
}

static void fail_each_call(const char *path) {
    flurry_error error;
    flurry_scene *scene = NULL;
    assert_ok(flurry_scene_load(path, NULL, 0, &scene, &error));
    assert_ok(live(scene, 0, &error));
    const long calls = failing.calls;
    print_message("%s: %ld calls\n", path, calls);
    assert_below(100, calls);
    for (long doomed = 1; doomed <= calls; doomed++) {
        error = (flurry_error){""};
        const flurry_status status = live(scene, doomed, &error);
        /* How many readbacks there are depends on how soon each arrives. */
        if (failing.failed) {
            assert_that(
                status == FLURRY_NO_RESOURCES && (strstr(error.message, " failed while ") ||
                                                  strstr(error.message, " could not compile ")),
                "call %ld, %s, gave status %d: %s", doomed, failing.failed, status, error.message);
        }
    }
    flurry_scene_destroy(scene);
}

int main(int count, char **paths) {
    for (int index = 1; index < count; index++) {
        fail_each_call(paths[index]);
    }
    return count > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
