#include "flurry/features.h"
#include "scene/scene.h"
#include "support/test.h"

#include <stdio.h>

#define DOMAIN "\"domain\": {\"size\": [8, 6, 4], \"cell\": 0.5}"

static flurry_status parse(const char *text, const char *override, Scene **scene,
                           flurry_error *error) {
    return scene_parse("s.json", text, strlen(text), (Overrides){&override, override != NULL},
                       scene, error);
}

static Scene *load_fixture(const char *override) {
    flurry_error error;
    Scene *scene = NULL;
    assert_ok(scene_load(FIXTURES "/scene_v1.json", (Overrides){&override, override != NULL},
                         &scene, &error));
    return scene;
}

static void assert_refused(const char *text, const char *override, const char *message) {
    flurry_error error;
    Scene *scene = NULL;
    assert_int_equal(parse(text, override, &scene, &error), FLURRY_BAD_INPUT);
    assert_null(scene);
    assert_mentions(error.message, message);
}

TEST(defaults_are_the_documented_ones) {
    flurry_error error;
    Scene *scene = NULL;
    assert_ok(parse("\xEF\xBB\xBF{" DOMAIN "}", NULL, &scene, &error));
    const Settings *settings = &scene->settings;
    assert_true(settings->wind.speed == 0 && settings->wind.from == 270);
    assert_true(settings->wind.height == 10 && settings->wind.profile.kind == PROFILE_LOG);
    assert_int_equal(settings->domain.boundaries.at[AXIS_Z][END_LOW].kind, BOUNDARY_WALL);
    assert_int_equal(settings->domain.boundaries.at[AXIS_Z][END_HIGH].kind, BOUNDARY_SKY);
    assert_false(settings->snow.present || settings->time.duration.given);
    assert_string_equal(scene->features[FEATURE_VELOCITY_ARROWS].key, "F1");
    scene_destroy(scene);
}

TEST(format_1_opens_whole) {
    Scene *scene = load_fixture(NULL);
    const Settings *settings = &scene->settings;
    assert_true(settings->time.duration.value == 1200 && settings->seed == 7);
    assert_true(settings->domain.boundaries.at[AXIS_Z][END_LOW].velocity.x == 0.5);
    assert_true(settings->snow.neighbours == NEIGHBOURS_MOORE &&
                settings->snow.flakes.value == 5000);
    assert_int_equal(scene->entity_count, 7);
    assert_string_equal(scene->entities[3].mesh.file, FIXTURES "/wedge.obj");
    assert_near(scene->entities[4].probe.points.at[3].x, 6, 1e-12);
    const Feature *arrows = &scene->features[FEATURE_VELOCITY_ARROWS];
    assert_true(arrows->on && arrows->modifiers == FLURRY_CTRL && string_equal(arrows->key, "v"));
    assert_true(scene->features[FEATURE_SNOWFALL].on);
    scene_destroy(scene);
}

TEST(a_child_is_placed_in_its_parents_frame_whatever_the_order) {
    Scene *scene = load_fixture(NULL);
    const Vec3 ball = scene->entities[0].to_world.offset;
    assert_true(ball.x == -1 && ball.y == 1 && ball.z == 2);
    scene_destroy(scene);
}

TEST(overrides_reach_keys_entities_and_features) {
    Scene *scene = load_fixture("entities.block.position=[4,0,0]");
    assert_true(scene->entities[0].to_world.offset.x == 4);
    scene_destroy(scene);
    scene = load_fixture("time.duration=6h");
    assert_true(scene->settings.time.duration.value == 21600);
    scene_destroy(scene);
    scene = load_fixture("features.wireframe.key=x");
    assert_false(scene->features[FEATURE_WIREFRAME].on);
    assert_string_equal(scene->features[FEATURE_WIREFRAME].key, "x");
    scene_destroy(scene);
    scene = load_fixture("snow=null");
    assert_false(scene->settings.snow.present);
    scene_destroy(scene);
    scene = load_fixture("wind.from=0");
    assert_true(scene->settings.wind.from == 0);
    scene_destroy(scene);
}

TEST(a_disabled_entity_takes_its_children_out_of_use) {
    Scene *scene = load_fixture("entities.block.enabled=false");
    assert_true(scene->entity_count == 5 && scene->disabled_count == 2);
    assert_true(!scene->entities[5].enabled && scene->entities[5].to_world.offset.z == 2);
    assert_string_equal(scene->entities[6].name, "block");
    scene_destroy(scene);
}

TEST(the_resolved_scene_reads_back_unchanged) {
    Scene *scene = load_fixture("wind.speed=0.30000000000000004");
    Text first = {0};
    Text second = {0};
    const bool on[FEATURE_COUNT] = {true};
    scene_write(scene, &scene->settings, on, &first);
    flurry_error error;
    Scene *again = NULL;
    assert_ok(parse(text_string(&first), NULL, &again, &error));
    scene_write(again, &again->settings, on, &second);
    assert_string_equal(text_string(&first), text_string(&second));
    assert_true(again->settings.wind.speed == 0.30000000000000004);
    text_free(&first);
    text_free(&second);
    scene_destroy(scene);
    scene_destroy(again);
}

TEST(a_syntax_error_gives_line_and_column) {
    assert_refused("{\n  \"seed\": 1\n  \"name\": 2}", NULL, "s.json:3:8: not valid JSON");
    assert_refused("{\"seed\": 1, \"seed\": 2}", NULL, "duplicate");
    assert_refused("[]", NULL, "a scene is an object");
    assert_refused("{\"domain\": {\"around\": {}}}", NULL,
                   "domain.around.entity: this key is needed");
}

TEST(the_unused_height_of_a_place_must_still_be_a_number) {
    assert_refused("{\"domain\": {\"section\": {\"from\": [0, 0, \"up\"], \"to\": [9, 0]}}}", NULL,
                   "domain.section.from: expected a number");
}

TEST(a_wrong_value_gives_its_path_and_the_mend) {
    const char *const cases[][2] = {
        {"'wind': {'sped': 1}", "wind.sped: unknown key; the nearest known one is \"speed\""},
        {"'wind': {'speed': -1}", "wind.speed: -1 is out of range: it must be from 0 to 100 m/s"},
        {"'wind': {'speed': '5'}", "wind.speed: expected a number, but found \"5\""},
        {"'wind': {'profile': 'lug'}", "expected \"log\" or \"uniform\""},
        {"'wind': {'profile': [[1, 2], [1, 3]]}",
         "wind.profile.1: 1 m is not above the row before"},
        {"'wind': {'profile': [[1, 2, 1], [2, 3]]}",
         "wind.profile.1: expected [z, speed] in every"},
        {"'wind': {'profile': [[1, -2]]}", "wind.profile.0: -2 is out of range"},
        {"'wind': {'profile': []}", "or rows [[z, speed], ...]"},
        {"'entities': [{'fence': {'height': 1}}]", "fence_1.fence: give either a \"length\" or"},
        {"'entities': [{'fence': {'length': 5, 'height': 1, 'gap': 1}}]",
         "fence.gap: 1 m leaves nothing"},
        {"'wind': {'height': 0.001}", "above the roughness length"},
        {"'time': {'duration': '6 weeks'}", "time.duration: expected seconds, or a time"},
        {"'time': {'duration': '-1h'}", "out of range"},
        {"'seed': 1.5", "not a whole number"},
        {"'version': 2, 'novelty': 1", "version: format 2 needs a newer Flurry"},
        {"'entities': [{'name': 'a', 'box': {'size': [1, 0, 1]}}]",
         "entities.a.box.size: 0 is out"},
        {"'entities': [{'sphere': {}}]", "entities.sphere_1.sphere.radius: this key is needed"},
        {"'entities': [{'name': 'a'}, {'name': 'a'}]", "two entities have this name"},
        {"'entities': [{'name': 'hut'}, {'parent': 'hat'}]", "the nearest is \"hut\""},
        {"'entities': [{'name': 'a', 'parent': 'b'}, {'name': 'b', 'parent': 'a'}]", "a -> b -> a"},
        {"'entities': [{'probe': {'to': [1, 0, 0]}}]", "both \"to\" and a \"count\""},
        {"'entities': [{'scale': 0}]", "a scale of 0"},
        {"'entities': [3]", "entities.0: expected an object"},
        {"'features': {'flake': true}", "the nearest known one is \"flakes\""},
        {"'features': {'flakes': {'key': 'F1'}}", "velocity_arrows and flakes are both on"},
        {"'features': {'flakes': {'key': 'F99'}}", "features.flakes.key: expected a key"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        char text[256];
        snprintf(text, sizeof text, "{" DOMAIN ", %s}", cases[index][0]);
        test_double_quotes(text);
        assert_refused(text, NULL, cases[index][1]);
    }
}

TEST(a_wrong_override_is_named_as_one) {
    const char *const cases[][2] = {
        {"wind.speed=fast", "--set wind.speed=fast: wind.speed: expected a number"},
        {"wnd.speed=1", "the nearest known one is \"wind\""},
        {"wind.speed", "expected PATH=VALUE"},
        {"domain.size=[1,2", "not valid JSON"},
        {"domain.cell.x=1", "no keys inside"},
        {"domain.cell=3", "fewer than 2 cells"},
        {"domain.boundaries.x_min=periodic", "both be \"periodic\""},
        {"domain.boundaries.z_min={\"wall\":[0,0,1]}", "only slide along itself"},
        {"entities.shed.scale=2", "as in entities.hut.position"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        assert_refused("{" DOMAIN ", \"entities\": [{\"name\": \"hut\"}]}", cases[index][0],
                       cases[index][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_are_the_documented_ones),
        cmocka_unit_test(format_1_opens_whole),
        cmocka_unit_test(a_child_is_placed_in_its_parents_frame_whatever_the_order),
        cmocka_unit_test(overrides_reach_keys_entities_and_features),
        cmocka_unit_test(a_disabled_entity_takes_its_children_out_of_use),
        cmocka_unit_test(the_resolved_scene_reads_back_unchanged),
        cmocka_unit_test(a_syntax_error_gives_line_and_column),
        cmocka_unit_test(the_unused_height_of_a_place_must_still_be_a_number),
        cmocka_unit_test(a_wrong_value_gives_its_path_and_the_mend),
        cmocka_unit_test(a_wrong_override_is_named_as_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
