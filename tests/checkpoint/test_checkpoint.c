#include "checkpoint/checkpoint.h"
#include "support/world.h"
#include "weather/weather.h"

#include <stdio.h>

static const char path[] = "test_checkpoint.flurry";

static World *open_scene(const char *const *overrides, size_t count) {
    flurry_error error;
    Scene *scene = NULL;
    World *sim = NULL;
    assert_ok(scene_load(FIXTURES "/../../scenes/validation/restless.json",
                         (Overrides){overrides, count}, &scene, &error));
    assert_ok(weather_attach(scene, &error));
    assert_ok(world_create(scene, &(SimOptions){0}, &sim, &error));
    return sim;
}

/* No result may depend on what earlier work has left in the scratch arrays. */
static void litter_scratch(const World *sim) {
    const size_t count = layout_length(&level_of(sim)->grid.layout);
    float *litter = array_new(count, sizeof *litter);
    uint64_t seed = 1;
    for (int array = 0; litter && array < SCRATCH_COUNT; array++) {
        for (size_t index = 0; index < count; index++) {
            litter[index] = (float)(20 * test_random(&seed) - 10);
        }
        buffer_write(level_of(sim)->grid.scratch[array], 0, litter, count * sizeof *litter);
    }
    free(litter);
}

static World *copy_of(World *sim) {
    flurry_error error;
    World *copy = NULL;
    assert_ok(world_save_checkpoint(sim, path, &error));
    assert_ok(world_resume(sim_site(sim->sim)->given, path, &(SimOptions){0}, &copy, &error));
    remove(path);
    litter_scratch(copy);
    return copy;
}

/* Takes over the world. */
static void assert_goes_on_alike(World *sim, int steps) {
    World *copy = copy_of(sim);
    for (int step = 0; step < steps; step++) {
        if (step < 3) {
            assert_int_equal(world_measure(copy).hash, world_measure(sim).hash);
        }
        world_advance(sim, 1);
        world_advance(copy, 1);
    }
    assert_true(copy->info->storm_seconds == sim->info->storm_seconds);
    assert_int_equal(world_measure(copy).hash, world_measure(sim).hash);
    assert_int_equal(copy->scene->entity_count, sim->scene->entity_count);
    assert_int_equal(copy->monitors.log.storm.count, sim->monitors.log.storm.count);
    world_destroy(copy);
    world_free(sim);
}

/* By then there are a ramp, a delayed event, a spawned solid and bodies, and a wall. */
TEST(a_restless_yard_goes_on_alike) {
    World *sim = open_scene(NULL, 0);
    while (level_of(sim)->standing_walls.count == 0 ||
           level_of(sim)->wind.steps_since_wall_update < 2) {
        world_advance(sim, 1);
    }
    assert_true(sim->events.ramp_count == 2);
    assert_goes_on_alike(sim, 40);
}

TEST(large_eddies_go_on_alike_from_a_callers_changes) {
    flurry_error error;
    World *sim = open_scene((const char *[]){"wind.turbulence=les", "events=[]"}, 2);
    world_advance(sim, 9);
    assert_ok(flurry_sim_set_parameter(sim, "wind.from", 200, &error));
    assert_ok(flurry_sim_set_feature(sim, "avalanches", false, &error));
    assert_ok(events_command(&sim->events, &(Command){COMMAND_REMOVE, .name = "hut"}, &error));
    assert_ok(events_command(&sim->events, &(Command){COMMAND_LIMIT, .value = 0.02}, &error));
    world_splat(sim, (flurry_splat){.position = {4, 4, 1}, .radius = 2, .push = {3}, .snow = 0.2});
    assert_goes_on_alike(sim, 12);
}

TEST(weather_over_a_periodic_laminar_section_goes_on_alike) {
    World *sim = world_make(
        "{'domain': {'size': [16, 8], 'cell': 0.5, 'boundaries': {'x_min': 'periodic', 'x_max': "
        "'periodic'}}, 'wind': {'turbulence': 'none'}, 'snow': {'depth': 0.2},"
        "'weather': {'file': '%s/weather.csv', 'start': '2023-02-21T03:00'},"
        "'entities': [{'position': [4, 0, 0], 'box': {'size': [2, 2, 2]}}]}",
        FIXTURES);
    while (sim->info->storm_seconds < 3000) {
        world_advance(sim, 1);
    }
    assert_goes_on_alike(sim, 40);
}

TEST(snow_goes_on_alike_across_nested_grids) {
    World *sim = world_make("{'domain': {'size': [14, 14, 10], 'budget': 2000, 'levels': 2},"
                            "'time': {'acceleration': 50}, 'wind': {'speed': 13, 'from': 250},"
                            "'snow': {'fall': 5, 'depth': 0.2, 'fall_speed': 0.3},"
                            "'entities': [{'position': [7, 7, 0], 'box': {'size': [2, 2, 2]}}]}");
    world_advance(sim, 30);
    assert_goes_on_alike(sim, 10);
}

TEST(slime_goes_on_alike_in_a_stirred_world) {
    flurry_error error;
    World *sim = world_make("{'domain': {'size': [8, 4], 'cell': 0.25}, 'wind': {'turbulence': "
                            "'none'}, 'slime': {'agents': 500, 'detail': 2, 'species_count': 2}}");
    world_splat(sim, (flurry_splat){.position = {2, 0, 2}, .radius = 1, .food = 0.5, .push = {2}});
    world_advance(sim, 5);
    assert_ok(flurry_sim_set_parameter(sim, "slime.agents", 300, &error));
    world_splat(sim, (flurry_splat){.position = {5, 0, 2}, .radius = 0.5, .food = 1, .wall = 1});
    assert_goes_on_alike(sim, 10);
}

TEST(grains_go_on_alike_asleep_and_in_a_gale) {
    for (int speed = 0; speed <= 9; speed += 9) {
        World *sim = world_make(
            "{'domain': {'size': [8, 4], 'cell': 0.25}, 'grains': {'detail': 3}, 'wind': {'speed': "
            "%d, 'turbulence': 'none'}, 'entities': ["
            "{'position': [2, 0, 0], 'fill': {'material': 'sand', 'size': [1, 1]}},"
            "{'position': [6, 0, 0], 'box': {'size': [1, 1, 1]}}]}",
            speed);
        world_advance(sim, 90);
        world_splat(sim, (flurry_splat){.position = {6, 0, 3},
                                        .radius = 0.5,
                                        .material = FLURRY_MATERIAL_WATER});
        assert_goes_on_alike(sim, 40);
    }
}

TEST(a_world_that_has_blown_up_leaves_the_last_checkpoint_alone) {
    flurry_error error;
    World *sim = world_make("{'domain': {'size': [8, 4], 'cell': 0.25}, 'wind': {'speed': 4}}");
    assert_ok(world_save_checkpoint(sim, path, &error));
    world_poke(sim, level_of(sim)->grid.velocity[AXIS_X], 4, 0, 4, NAN);
    world_advance(sim, 1);
    assert_int_equal(world_save_checkpoint(sim, path, &error), FLURRY_DIVERGED);

    Archive *archive = NULL;
    uint64_t steps = 1;
    assert_ok(archive_open(path, &archive, &error));
    assert_true(archive_values(archive, "clock.steps", VALUE_U64, &steps, 1) && steps == 0);
    archive_close(archive);
    remove(path);
    world_free(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restless_yard_goes_on_alike),
        cmocka_unit_test(large_eddies_go_on_alike_from_a_callers_changes),
        cmocka_unit_test(weather_over_a_periodic_laminar_section_goes_on_alike),
        cmocka_unit_test(snow_goes_on_alike_across_nested_grids),
        cmocka_unit_test(slime_goes_on_alike_in_a_stirred_world),
        cmocka_unit_test(grains_go_on_alike_asleep_and_in_a_gale),
        cmocka_unit_test(a_world_that_has_blown_up_leaves_the_last_checkpoint_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
