/* What the mesh worker and the readbacks do beside the steps, for ThreadSanitizer to watch. */
#include "kernels/tour.h"
#include "support/test.h"

#include <pthread.h>

enum { SURFACES = 12 };

static uint64_t step_and_look(flurry_sim *sim) {
    flurry_error error;
    const flurry_frame *frame = NULL;
    assert_ok(flurry_sim_step(sim, &error));
    assert_ok(flurry_sim_frame(sim, FLURRY_FRAME_LATEST, &frame, &error));
    double height = 0;
    for (size_t vertex = 0; vertex < frame->snow->vertex_count; vertex++) {
        height += frame->snow->positions[3 * vertex + 2];
    }
    assert_true(isfinite(height));
    return frame->snow_revision;
}

/* Walls replace the voxels that the worker reads, and the world ends while it may be at work. */
static void *play(void *scene) {
    flurry_error error;
    flurry_sim *sim = NULL;
    assert_ok(flurry_sim_create(scene, NULL, &sim, &error));
    assert_ok(flurry_sim_set_feature(sim, "snow_depth", true, &error));
    for (int surface = 0; surface < SURFACES; surface++) {
        for (const uint64_t seen = step_and_look(sim); step_and_look(sim) == seen;) {
        }
        const flurry_splat wall = {sizeof wall, .position = {2, 2, 0}, .radius = 0.6,
                                   .wall = surface % 2 ? -1 : 1};
        assert_ok(flurry_sim_splat(sim, &wall, &error));
    }
    assert_ok(tour(sim, NULL, &error));
    step_and_look(sim);
    flurry_sim_destroy(sim);
    return NULL;
}

TEST(two_worlds_of_one_scene_are_meshed_while_they_step) {
    flurry_error error;
    flurry_scene *scene = NULL;
    assert_ok(flurry_scene_load(SCENES "/storm.json", NULL, 0, &scene, &error));
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, play, scene), 0);
    play(scene);
    pthread_join(other, NULL);
    flurry_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_worlds_of_one_scene_are_meshed_while_they_step)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
