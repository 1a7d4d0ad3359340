#include "base/file.h"
#include "flurry/flurry.h"
#include "support/world.h"

#include <stdio.h>

#define PLANE "'domain': {'size': [16, 8], 'cell': 1}, 'time': {'acceleration': 1}"

typedef struct Ear {
    World *sim;
    Text heard;
    double last; /* storm seconds */
    uint64_t id;
} Ear;

static void hear(void *context, const flurry_event *event) {
    Ear *ear = context;
    text_append(&ear->heard, "%s:%s ", event->name, event->subject);
    ear->last = event->storm_seconds;
}

static void listen_to(World *sim, const char *pattern, flurry_listener *listener, Ear *ear) {
    flurry_error error;
    *ear = (Ear){.sim = sim};
    assert_ok(flurry_sim_subscribe(sim, pattern, listener, ear, &ear->id, &error));
}

static void assert_heard(Ear *ear, const char *expected) {
    assert_string_equal(text_string(&ear->heard), expected);
    text_free(&ear->heard);
}

static void run_until(World *sim, double seconds) {
    while (sim->info->storm_seconds < seconds - 1e-9) {
        world_advance(sim, 1);
    }
}

TEST(a_key_press_fires_an_event_three_simulated_seconds_later) {
    World *sim = world_make(
        "{" PLANE ", 'snow': {}, 'events': [{'on': 'key:k', 'delay': '3s', 'toggle': 'erosion'}]}");
    flurry_error error;
    Ear ear;
    listen_to(sim, NULL, hear, &ear);
    flurry_sim_limit_step(sim, 0.1);
    run_until(sim, 1);
    assert_ok(flurry_sim_emit(sim, "key", "K", 0, &error));
    run_until(sim, 3.9);
    assert_heard(&ear, "key:K ");
    world_advance(sim, 1);
    assert_heard(&ear, "feature_off:erosion ");
    assert_near(ear.last, 4, 1e-9);
    assert_false(flurry_sim_feature(sim, "erosion")->on);
    world_free(sim);
}

static void hear_once_and_answer(void *context, const flurry_event *event) {
    Ear *ear = context;
    hear(ear, event);
    flurry_sim_unsubscribe(ear->sim, ear->id);
    assert_int_equal(flurry_sim_emit(ear->sim, "answer", NULL, 0, NULL), FLURRY_OK);
    assert_int_equal(flurry_sim_step(ear->sim, NULL), FLURRY_BAD_INPUT);
}

static void echo(void *context, const flurry_event *event) {
    flurry_sim_emit(((Ear *)context)->sim, event->name, NULL, 0, NULL);
}

TEST(listeners_hear_in_order_and_may_act) {
    World *sim = world_make(
        "{" PLANE
        ", 'snow': {}, 'events': [{'at': 0, 'emit': 'dawn'}, {'every': 0.4, 'emit': 'tick'},"
        " {'on': 'tick', 'once': true, 'emit': 'first'}, {'on': 'loop', 'emit': 'loop'}]}");
    flurry_error error;
    Ear once, all, echoing;
    listen_to(sim, "call:b", hear_once_and_answer, &once);
    listen_to(sim, NULL, hear, &all);
    flurry_sim_limit_step(sim, 0.1);
    assert_ok(flurry_sim_emit_after(sim, 0.25, "call", "b", 0, &error));
    assert_ok(flurry_sim_emit_after(sim, 0.25, "call", "b", 0, &error));
    assert_ok(flurry_sim_emit_after(sim, 0.21, "call", "a", 0, &error));
    run_until(sim, 1);
    assert_heard(&once, "call:b ");
    assert_heard(&all, "dawn: call:a call:b call:b answer: tick: first: tick: ");
    flurry_sim_unsubscribe(sim, all.id);

    assert_int_equal(flurry_sim_emit(sim, "loop", NULL, 0, &error), FLURRY_BAD_INPUT);
    assert_mentions(error.message, "events.3: events set each other off");
    listen_to(sim, "echo", echo, &echoing);
    assert_int_equal(flurry_sim_emit(sim, "echo", NULL, 0, &error), FLURRY_BAD_INPUT);
    assert_int_equal(flurry_sim_emit_after(sim, NAN, "late", NULL, 0, &error), FLURRY_BAD_INPUT);
    world_advance(sim, 1);
    world_free(sim);
}

TEST(a_ramp_takes_the_wind_evenly_and_through_north) {
    World *sim = world_make(
        "{'domain': {'size': [12, 12, 6], 'cell': 1}, 'time': {'acceleration': 1}, 'snow': {},"
        " 'wind': {'speed': 4, 'from': 340, 'height': 3}, 'events': ["
        "{'at': 1, 'ramp': 2, 'set': {'wind.speed': 8, 'wind.from': 20}}]}");
    flurry_sim_limit_step(sim, 0.05);
    run_until(sim, 2.5);
    assert_near(sim->info->wind_speed, 7, 1e-6);
    assert_near(sim->info->wind_from, 10, 1e-6);
    const Vec3 wind = world_wind_at(sim, 6, 6, 3);
    assert_near(wind.x, -7 * sin_degrees(10), 0.1);
    assert_near(wind.y, -7 * cos_degrees(10), 0.2);
    run_until(sim, 3.2);
    assert_near(vec3_length(level_of(sim)->wind.inflow.wind), 8, 1e-9);
    world_free(sim);
}

TEST(a_zone_that_passes_a_depth_calls_the_plough) {
    World *sim =
        world_make("{'domain': {'size': [16, 8], 'cell': 1}, 'time': {'acceleration': 100}, "
                   "'snow': {'fall': 20, 'density': 100},"
                   " 'entities': [{'name': 'road', 'position': [8, 0, 0], 'zone': {'size': "
                   "[4, 2, 2]}}], 'events': ["
                   "{'on': 'deeper:road', 'depth': 0.2, 'set': {'features.snowfall': false},"
                   " 'splat': {'position': [8, 0, 1], 'radius': 20, 'snow': -1}}]}");
    flurry_error error;
    Ear deeper, all;
    listen_to(sim, "deeper", hear, &deeper);
    listen_to(sim, NULL, hear, &all);
    assert_ok(flurry_sim_watch_zone(sim, "road", 5, &error));
    assert_int_equal(flurry_sim_watch_zone(sim, "path", 1, &error), FLURRY_BAD_INPUT);
    flurry_sim_limit_step(sim, 0.1);
    run_until(sim, 4500);
    assert_heard(&deeper, "deeper:road ");
    assert_near(deeper.last, 3600 + 80, 120);
    assert_heard(&all, "deeper:road feature_off:snowfall shallower:road ");
    world_assert_ledger_closes(sim);
    world_free(sim);
}

#define WINDY "{" PLANE ", 'snow': {'depth': 0.2}, 'wind': {'speed': 3},"

TEST(entities_come_and_go_with_their_children) {
    World *sim = world_make(
        WINDY
        " 'prototypes': {'hut': {'position': [4, 0, 0], 'box': {'size': [2, 2, 2]},"
        " 'children': [{'name': 'loft', 'position': [0, 0, 2], 'box': {'size': [2, 2, 1]}}]}},"
        " 'entities': [{'name': 'fence', 'enabled': false, 'position': [12, 0, 0], 'fence': "
        "{'length': 4, 'height': 2}}]}");
    flurry_error error;
    Ear ear;
    listen_to(sim, NULL, hear, &ear);
    assert_ok(flurry_sim_spawn(sim, "hut", &error));
    assert_ok(flurry_sim_spawn(sim, "fence", &error));
    world_advance(sim, 3);
    assert_heard(&ear, "spawned:hut_1 spawned:hut_1/loft spawned:fence ");
    assert_near(vec3_length(world_wind_at(sim, 4, 0, 2.5)), 0, 1e-6);
    assert_below(0, level_of(sim)->wind.fences.count);

    assert_int_equal(
        flurry_sim_spawn(sim, "{\"position\": [8, 0, 0], \"box\": {\"size\": [2, 2, 20]}}", &error),
        FLURRY_BAD_INPUT);
    assert_mentions(error.message, "no way through");
    assert_int_equal(flurry_sim_spawn(sim, "{\"name\": \"hut_1\"}", &error), FLURRY_BAD_INPUT);
    assert_int_equal(flurry_sim_spawn(sim, "fence", &error), FLURRY_BAD_INPUT);
    assert_int_equal(sim_entities(sim->sim)->enabled_count, 3);

    assert_ok(flurry_sim_remove(sim, "hut_1", &error));
    assert_ok(flurry_sim_remove(sim, "fence", &error));
    assert_int_equal(flurry_sim_remove(sim, "hut_1", &error), FLURRY_BAD_INPUT);
    world_advance(sim, 40);
    assert_heard(&ear, "removed:hut_1 removed:hut_1/loft removed:fence ");
    assert_below(1, world_wind_at(sim, 4, 0, 2.5).x);
    assert_int_equal(level_of(sim)->wind.fences.count, 0);
    world_assert_ledger_closes(sim);
    world_free(sim);
}

#define PLAYED                                                                         \
    WINDY " 'events': [{'on': 'key:k', 'set': {'snow.fall': 10}}, {'at': 0.1, 'set': " \
          "{'wind.from': 90}}]}"

static void turn_the_wind(void *context, const flurry_event *event) {
    flurry_sim_set_parameter(((Ear *)context)->sim, "wind.speed", 1 + event->storm_seconds, NULL);
}

static World *replay(const char *path) {
    World *sim = world_make(PLAYED);
    flurry_error error;
    uint64_t steps = 0;
    assert_ok(flurry_sim_replay(sim, path, &steps, &error));
    world_advance(sim, (int)steps);
    return sim;
}

TEST(a_replay_gives_the_same_state) {
    const char *path = "sim_events_recording.json";
    World *sim = world_make(PLAYED);
    flurry_error error;
    Ear ear;
    assert_ok(flurry_sim_record(sim, &error));
    listen_to(sim, "key", turn_the_wind, &ear);
    assert_ok(flurry_sim_emit_after(sim, 0.2, "key", "K", 0, &error));
    assert_ok(flurry_sim_set_parameter(sim, "time.acceleration", NAN, &error));
    uint64_t seed = 1;
    for (int step = 0; step < 24; step++) {
        flurry_sim_limit_step(sim, 0.01 + 0.02 * test_random(&seed));
        const flurry_splat splat = {sizeof splat, {16 * test_random(&seed), 0, 3},
                                    0.7,          {test_random(&seed)},
                                    0.1,          .wall = step == 9};
        assert_ok(flurry_sim_splat(sim, &splat, &error));
        world_advance(sim, 1);
    }
    assert_ok(flurry_sim_save_recording(sim, path, &error));
    assert_int_equal(flurry_sim_record(sim, &error), FLURRY_BAD_INPUT);
    World *again = replay(path);
    remove(path);
    assert_near(again->settings->snow.fall, 10, 0);
    assert_int_equal(world_measure(again).hash, world_measure(sim).hash);
    world_free(again);
    world_free(sim);
}

TEST(a_recording_of_format_1_still_plays) {
    World *sim = replay(FIXTURES "/recording_v1.json");
    assert_near(sim->info->wind_seconds, 12 / 32.0, 1e-12);
    assert_near(sim->settings->wind.speed, 6, 0);
    assert_near(sim->settings->snow.fall, 10, 0);
    assert_false(sim_features(sim->sim)[FEATURE_EROSION].on);
    assert_int_equal(sim->info->solids_revision > 1 && sim_entities(sim->sim)->enabled_count == 0,
                     true);
    assert_below(0, world_measure(sim).ledger.painted_kg);
    world_free(sim);
}

TEST(a_broken_recording_is_refused) {
    static const char *const faults[][2] = {
        {"{'format': 'flurry recording', 'version': 2}", "needs a newer Flurry"},
        {"{'version': 1, 'domain': {}}", "not a recording"},
        {"{'format': 'flurry recording',\n'version': 1, 'commands': [",
         ":2: not a recording, or one cut short"},
        {"{'format': 'flurry recording', 'version': 1, 'scene': 'a', 'steps': 1, 'commands': "
         "[{'step': 2, 'command': 'limit'}]}",
         "commands.0: its step"},
        {"{'format': 'flurry recording', 'version': 1, 'scene': 'a', 'steps': 1, 'commands': "
         "[{'step': 0, 'command': 'melt'}]}",
         "commands.0.command"}};
    const char *path = "sim_events_broken.json";
    for (size_t index = 0; index < COUNT_OF(faults); index++) {
        flurry_error error;
        Text text = {0};
        Recording recording;
        text_append(&text, "%s", faults[index][0]);
        test_double_quotes(text.data);
        assert_ok(file_write(path, &text, &error));
        assert_int_equal(recording_read(path, &recording, &error), FLURRY_BAD_INPUT);
        assert_mentions(error.message, path);
        assert_mentions(error.message, faults[index][1]);
        recording_free(&recording);
        text_free(&text);
    }
    remove(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_press_fires_an_event_three_simulated_seconds_later),
        cmocka_unit_test(listeners_hear_in_order_and_may_act),
        cmocka_unit_test(a_ramp_takes_the_wind_evenly_and_through_north),
        cmocka_unit_test(a_zone_that_passes_a_depth_calls_the_plough),
        cmocka_unit_test(entities_come_and_go_with_their_children),
        cmocka_unit_test(a_replay_gives_the_same_state),
        cmocka_unit_test(a_recording_of_format_1_still_plays),
        cmocka_unit_test(a_broken_recording_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
