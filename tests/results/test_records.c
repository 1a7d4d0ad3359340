#include "base/file.h"
#include "base/limits.h"
#include "flurry/flurry.h"
#include "support/world.h"

#include <stdio.h>

typedef struct Recorded {
    World *sim;
    flurry_recorder *recorder;
    Label folder, probes, history, volume;
} Recorded;

static Recorded start(void) {
    Recorded run = {.folder = {"records-XXXXXX"}};
    assert_non_null(mkdtemp(run.folder.text));
    snprintf(run.probes.text, sizeof(Label), "%.14s/probes", run.folder.text);
    snprintf(run.history.text, sizeof(Label), "%.14s/probes/p.history.csv", run.folder.text);
    snprintf(run.volume.text, sizeof(Label), "%.14s/now.vti", run.folder.text);
    run.sim = world_make("{'domain': {'size': [8, 4], 'cell': 0.25}, 'time': {'step': 0.125},"
                         "'entities': [{'name': 'p', 'position': [2, 0, 2],"
                         "              'probe': {'history': true}}]}");
    flurry_error error;
    assert_ok(flurry_recorder_create(run.sim, run.folder.text, &run.recorder, &error));
    return run;
}

/* Fails if any file is left. */
static void end(const Recorded *run) {
    flurry_recorder_destroy(run->recorder);
    world_free(run->sim);
    assert_int_equal(remove(run->probes.text), 0);
    remove(label_format("%s/.flurry-manifest", run->folder.text).text);
    assert_int_equal(remove(run->folder.text), 0);
}

static void step(const Recorded *run) {
    flurry_error error;
    assert_ok(flurry_sim_step(run->sim, &error));
    assert_ok(flurry_recorder_follow(run->recorder, &error));
}

TEST(a_history_has_each_step_once_and_ends_before_the_first_nan) {
    flurry_error error;
    const Recorded run = start();
    step(&run);
    assert_ok(flurry_recorder_follow(run.recorder, &error));
    step(&run);
    world_poke(run.sim, level_of(run.sim)->grid.velocity[AXIS_X], 8, 0, 8, NAN);
    while (flurry_sim_step(run.sim, &error) == FLURRY_OK) {
        assert_ok(flurry_recorder_follow(run.recorder, &error));
    }
    assert_false(path_exists(run.history.text));
    assert_ok(flurry_recorder_finish(run.recorder, &error));
    assert_int_equal(flurry_recorder_follow(run.recorder, &error), FLURRY_BAD_INPUT);
    Text csv = {0};
    assert_ok(file_read(run.history.text, MOST_TEXT_BYTES, &csv, &error));
    assert_string_equal(csv.data, "t,point,u,v,w\n0.125,0,0,0,0\n0.25,0,0,0,0\n");
    text_free(&csv);
    remove(run.history.text);
    end(&run);
}

TEST(neither_a_volume_with_a_nan_nor_an_unfinished_history_is_left) {
    flurry_error error;
    const Recorded run = start();
    step(&run);
    assert_ok(flurry_sim_save_fields(run.sim, run.volume.text, &error));
    assert_int_equal(remove(run.volume.text), 0);
    world_poke(run.sim, level_of(run.sim)->wind.projection.pressure, 8, 0, 8, NAN);
    assert_int_equal(flurry_sim_save_fields(run.sim, run.volume.text, &error), FLURRY_DIVERGED);
    end(&run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_history_has_each_step_once_and_ends_before_the_first_nan),
        cmocka_unit_test(neither_a_volume_with_a_nan_nor_an_unfinished_history_is_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
