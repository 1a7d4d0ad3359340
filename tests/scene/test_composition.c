#include "base/file.h"
#include "scene/instance.h"
#include "support/test.h"

#include <stdio.h>

#define DOMAIN "'domain': {'size': [8, 6, 4], 'cell': 0.5}"
#define STREET FIXTURES "/street/street.json"

static void write_scene(const char *path, const char *json) {
    flurry_error error;
    Text text = {0};
    text_append(&text, "%s", json);
    test_double_quotes(text.data);
    assert_ok(folder_make("composition", &error));
    assert_ok(file_write(path, &text, &error));
    text_free(&text);
}

static Scene *load(const char *path, const char *override) {
    flurry_error error;
    Scene *scene = NULL;
    assert_ok(scene_load(path, (Overrides){&override, override != NULL}, &scene, &error));
    return scene;
}

static void assert_refused(const char *json, const char *message) {
    write_scene("composition/s.json", json);
    flurry_error error;
    Scene *scene = NULL;
    assert_int_equal(scene_load("composition/s.json", (Overrides){0}, &scene, &error),
                     FLURRY_BAD_INPUT);
    assert_mentions(error.message, message);
}

static const Entity *named(const Scene *scene, const char *name) {
    size_t index = 0;
    while (index < scene->entity_count && !string_equal(scene->entities[index].name, name)) {
        index++;
    }
    assert_that(index < scene->entity_count, "no entity is named %s", name);
    return &scene->entities[index];
}

static void assert_at(const Entity *entity, double x, double y, double z) {
    assert_near(vec3_length(vec3_subtract(entity->to_world.offset, vec3(x, y, z))), 0, 1e-12);
}

TEST(a_scene_as_people_write_it_reads_the_same) {
    write_scene(
        "composition/s.json",
        "\xEF\xBB\xBF// a: \"comment\r\n{'Domain': {'SIZE': [8, 6, 4,], /* m */ 'cell': 0.5},\r"
        "'name': 'a // b, ]', 'wind': {'turbulence': 'LES',},\n"
        "'time': {'duration': '2H', 'step': 'Auto'}, 'features': {'Flakes': False},}");
    Scene *scene = load("composition/s.json", "Wind.Speed=3");
    const Settings *settings = &scene->settings;
    assert_string_equal(settings->name, "a // b, ]");
    assert_true(settings->domain.size.length.z == 4 && settings->time.duration.value == 7200);
    assert_true(settings->wind.turbulence == TURBULENCE_LES && settings->wind.speed == 3);
    assert_false(scene->features[FEATURE_FLAKES].on);
    scene_destroy(scene);
}

TEST(what_is_ambiguous_or_broken_is_refused_with_its_cause) {
    assert_refused("{'seed': 1,\n'Seed': 2}", "s.json:2: the key \"seed\" is there twice");
    assert_refused("{'domain': {'size': [8,", "cut short");
    assert_refused("{'domain': {'size': [,]}}", "s.json:1:22: not valid JSON");
    assert_refused("{'name': 'models\\cabin'}", "write / for \\");
    assert_refused("v 0 0 0\n", "this is some other text");
    assert_refused("/* nothing */\n", "holds nothing");
    assert_refused("{" DOMAIN ",\n/* 'a': 1\n*/ 'wind': {\n'speed': true}}",
                   "s.json:4: wind.speed");
}

TEST(instances_override_their_prototypes_down_to_the_children) {
    Scene *scene = load(STREET, "entities.first/roof/vane.position=[1,0,1]");
    assert_int_equal(scene->entity_count, 9);
    assert_at(named(scene, "first/cylinder_2"), -3, 2, 0);
    assert_at(named(scene, "first/roof/vane"), -3, 1, 2);
    assert_at(named(scene, "second/roof/vane"), 3, 0, 4);
    assert_at(named(scene, "step"), 3, -2, 0);
    assert_true(named(scene, "first/roof/vane")->sphere.radius == 0.25);
    assert_true(named(scene, "second/roof/vane")->sphere.radius == 0.5);
    assert_true(path_exists(named(scene, "second/roof")->mesh.file));
    scene_destroy(scene);
}

TEST(a_scene_inherits_and_merges_entities_by_name) {
    write_scene(
        "composition/s.json",
        "{'extends': '" STREET "', 'wind': {'speed': 9, 'from': null},"
        "'prototypes': {'hut': {'box': {'size': [3, 3, 1]}}},"
        "'entities': [{'name': 'second', 'enabled': false}, {'prototype': 'hut', 'box': null}]}");
    Scene *scene = load("composition/s.json", NULL);
    assert_true(scene->settings.wind.speed == 9 && scene->settings.wind.from == 270);
    assert_true(scene->entity_count == 8 && scene->disabled_count == 5);
    assert_true(named(scene, "first")->box.size.x == 3 && !named(scene, "hut_1")->box.present);
    assert_true(path_exists(named(scene, "hut_1/roof")->mesh.file));
    scene_destroy(scene);
}

TEST(a_fault_names_the_file_that_holds_it_and_the_chain) {
    write_scene("composition/base.json",
                "{" DOMAIN ", 'prototypes': {'p': {'children': [{'name': 'c',\n'scale': 0}]}}}");
    assert_refused("{'extends': 'base.json', 'entities': [{'name': 'e', 'prototype': 'p'}]}",
                   "base.json:2: entities.e/c.scale: a scale of 0");
    write_scene("composition/base.json", "{'extends': './s.json'}");
    assert_refused("{'extends': 'base.json'}", "cycle: s.json -> base.json -> s.json");
    assert_refused("{\n'extends': 'gone.json'}", "s.json:2: extends: /");
    assert_refused(
        "{'prototypes': {'a': {'prototype': 'b'}, 'b': {'children': [{'prototype': 'a'}]}}}",
        "cycle: a -> b -> a");
    assert_refused("{'prototypes': {'hut': {}}, 'entities': [{'prototype': 'hat'}]}",
                   "the nearest is \"hut\"");
    assert_refused("{'entities': [{'name': 'a'},\n{'children': [{'name': 'a'}]}]}",
                   "s.json:2: entities.a.name: two entities have this name; rename it here, or at "
                   "composition/s.json:1");
    assert_refused("{'entities': [{'name': 'a', 'children': [{'parent': 'b'}]}]}",
                   "no other parent");
}

TEST(an_expansion_without_bound_is_refused_before_it_starts) {
    Text json = {0};
    text_append(&json, "{'entities': [{'prototype': 'p50'}], 'prototypes': {'p0': {}");
    for (int level = 0; level < 50; level++) {
        text_append(&json, ", 'p%d': {'children': [{'prototype': 'p%d'}, {'prototype': 'p%d'}]}",
                    level + 1, level, level);
    }
    text_append(&json, "}}");
    assert_refused(text_string(&json), "they come to 2.2518e+15");
    text_free(&json);
}

TEST(an_instance_can_be_made_later_under_a_parent_of_the_scene) {
    Scene *scene = load(STREET, NULL);
    flurry_error error;
    Reader reader = {.source = "event", .error = &error};
    const char *text = "{\"name\": \"late\", \"prototype\": \"hut\", \"parent\": \"second\"}";
    Instance instance;
    assert_ok(instance_spawn(&reader, scene, text, &instance));
    assert_int_equal(instance.count, 4);
    assert_string_equal(instance.entities[1].name, "late/roof");
    assert_at(&instance.entities[1], 3, 0, 2);
    instance_free(&instance);
    scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_as_people_write_it_reads_the_same),
        cmocka_unit_test(what_is_ambiguous_or_broken_is_refused_with_its_cause),
        cmocka_unit_test(instances_override_their_prototypes_down_to_the_children),
        cmocka_unit_test(a_scene_inherits_and_merges_entities_by_name),
        cmocka_unit_test(a_fault_names_the_file_that_holds_it_and_the_chain),
        cmocka_unit_test(an_expansion_without_bound_is_refused_before_it_starts),
        cmocka_unit_test(an_instance_can_be_made_later_under_a_parent_of_the_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
