#include "base/array.h"
#include "flurry/controls.h"
#include "models/wind/steady.h"
#include "support/world.h"

#define BLOCK "'entities': [{'position': [12, 10, 0], 'box': {'size': [4, 4, 4]}}]}"
#define YARD "{'domain': {'size': [36, 20, 14], 'cell': 1},"

static const Vec3 places[] = {
    {{8, 10, 1}}, {{12, 13, 2}}, {{12, 10, 5}}, {{16, 10, 1}}, {{24, 11, 2}}};

static void read_places(World *world, Vec3 *winds) {
    for (size_t index = 0; index < COUNT_OF(places); index++) {
        winds[index] = world_wind_at(world, XYZ(places[index].at));
    }
}

static void assert_places(World *world, const Vec3 *winds, double scale, double tolerance) {
    Vec3 now[COUNT_OF(places)];
    read_places(world, now);
    for (size_t index = 0; index < COUNT_OF(places); index++) {
        assert_below(vec3_length(vec3_subtract(now[index], vec3_scale(winds[index], scale))),
                     tolerance);
    }
}

TEST(steps_in_time_leave_the_steady_wind_as_it_is) {
    World *world = world_make(YARD "'time': {'duration': 'steady'}, 'wind': {'speed': 10}," BLOCK);
    assert_true(world->info->finished);
    assert_int_equal(world->info->convergence, FLURRY_CONVERGED);
    assert_below(world->info->residual, world->settings->time.residual);
    assert_in_range(world->info->iterations, 10, 150);
    Vec3 winds[COUNT_OF(places)];
    read_places(world, winds);
    assert_below(winds[3].x, -0.5);
    world_advance(world, 200);
    assert_places(world, winds, 1, 0.15);
    world_free(world);
}

TEST(it_repeats_and_scales_with_the_wind) {
    World *first = world_make(YARD "'wind': {'speed': 10}," BLOCK);
    World *again = world_make(YARD "'wind': {'speed': 10}," BLOCK);
    World *gentle = world_make(YARD "'wind': {'speed': 2}," BLOCK);
    assert_int_equal(world_measure(first).hash, world_measure(again).hash);
    Vec3 winds[COUNT_OF(places)];
    read_places(first, winds);
    assert_places(gentle, winds, 0.2, 0.02);
    world_free(gentle);
    world_free(again);
    world_free(first);
}

TEST(a_new_bearing_has_its_steady_wind_at_once) {
    World *turned = world_make(YARD "'wind': {'speed': 10}," BLOCK);
    World *direct = world_make(YARD "'wind': {'speed': 10, 'from': 90}," BLOCK);
    assert_int_equal(flurry_sim_set_parameter(turned, "wind.from", 90, NULL), FLURRY_OK);
    Vec3 winds[COUNT_OF(places)];
    read_places(direct, winds);
    assert_places(turned, winds, 1, 0.05);
    world_free(direct);
    world_free(turned);
}

TEST(its_memory_is_given_back) {
    World *solved = world_make(YARD "'wind': {'speed': 10}," BLOCK);
    World *plain = world_make(YARD "'wind': {'speed': 10, 'initial': 'undisturbed'}," BLOCK);
    assert_int_equal(device_allocated_bytes(sim_device(solved->sim)),
                     device_allocated_bytes(sim_device(plain->sim)));
    assert_int_equal(plain->info->convergence, FLURRY_NOT_SOLVED);
    world_free(plain);
    world_free(solved);
}

/* No float resolves so small a residual, so the search stalls, as it does in a flow that sheds. */
TEST(a_search_that_stalls_ends_with_a_mean) {
    World *world = world_make("{'domain': {'size': [30, 12], 'cell': 1}, 'wind': {'speed': 10},"
                              "'entities': [{'position': [8, 0, 0], 'box': {'size': [2, 2, 2]}}]}");
    const Vec3 steady = world_wind_at(world, 12, 0, 1);
    const SteadyOutcome outcome =
        steady_solve(&level_of(world)->wind, &(SteadyGoal){.tolerance = 0, .averages = true});
    assert_int_equal(outcome.convergence, FLURRY_AVERAGED);
    assert_near(world_wind_at(world, 12, 0, 1).x, steady.x, 0.2);
    assert_below(world_measure(world).divergence, 1e-3);
    world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_in_time_leave_the_steady_wind_as_it_is),
        cmocka_unit_test(it_repeats_and_scales_with_the_wind),
        cmocka_unit_test(a_new_bearing_has_its_steady_wind_at_once),
        cmocka_unit_test(its_memory_is_given_back),
        cmocka_unit_test(a_search_that_stalls_ends_with_a_mean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
