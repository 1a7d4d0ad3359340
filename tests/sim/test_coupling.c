/* Movers in a world: what they do to the air and the snow, and those to them. */
#include "flurry/entities.h"
#include "sim/level/moving.h"
#include "support/world.h"

#define DOMAIN "'domain': {'size': [16, 8, 5], 'cell': 0.5}"

static Vec3 place_of(const World *sim, size_t entity) {
    Vec3 place;
    flurry_entity_place(flurry_sim_entity_at(sim, entity), NULL, place.at);
    return place;
}

static World *plough_world(void) {
    World *sim = world_make(
        "{" DOMAIN
        ", 'time': {'duration': 4, 'acceleration': 1}, 'snow': {'depth': 0.3}, 'entities': ["
        "{'position': [2, 5, 0.05], 'motion': {'waypoints': [[0, 0, 0], [12, 0, 0]], 'speed': 2},"
        " 'children': [{'rotation': [0, 0, -35], 'box': {'size': [0.05, 3, 2]}}]}]}");
    world_run_to_end(sim);
    return sim;
}

TEST(a_thin_blade_casts_the_snow_aside_and_keeps_its_mass) {
    World *sim = plough_world();
    assert_near(world_depth(sim, 12, 10, 0), 0.05, 0.01);
    assert_below(0.45, world_depth(sim, 12, 5, 0));
    assert_near(world_depth(sim, 28, 10, 0), 0.3, 1e-3);
    const Outcome outcome = world_measure(sim);
    assert_near(outcome.ledger.settled_kg, outcome.ledger.initial_kg,
                1e-4 * outcome.ledger.initial_kg);
    world_assert_ledger_closes(sim);
    assert_below(outcome.divergence, 1e-3);

    const Vec3 wind = world_wind_at(sim, 10, 5, 1.75);
    assert_near(wind.x, 2, 0.2);
    assert_below(0.5, world_wind_at(sim, 8.5, 5, 1.25).x);

    World *again = plough_world();
    assert_int_equal(world_measure(again).hash, outcome.hash);
    world_free(again);
    world_free(sim);
}

TEST(a_heavy_ball_rests_on_the_snow_and_a_light_one_blows_away) {
    World *sim =
        world_make("{" DOMAIN ", 'time': {'duration': 3, 'acceleration': 1}, 'wind': {'speed': 6}, "
                   "'snow': {'depth': 0.7}, 'entities': ["
                   "{'position': [3, 2, 3], 'sphere': {'radius': 0.5}, 'body': {'mass': 100}},"
                   "{'position': [3, 6, 3], 'sphere': {'radius': 0.2}, 'body': {'mass': 0.08}},"
                   "{'position': [8, 2, 0], 'box': {'size': [1, 1, 1]}, 'body': {'mass': 100}}]}");
    world_run_to_end(sim);
    assert_near(place_of(sim, 0).x, 3, 0.1);
    assert_near(place_of(sim, 0).z, 1.2, 0.01);
    assert_below(vec3_length(moving_velocity(level_of(sim), &sim->scene->entities[0])), 1e-3);
    assert_below(10, place_of(sim, 1).x);
    assert_near(place_of(sim, 2).z, 0.7, 0.01);
    world_free(sim);
}

TEST(emitters_cameras_and_lamps_ride_along) {
    World *sim = world_make(
        "{" DOMAIN ", 'time': {'duration': 2, 'acceleration': 1}, 'snow': {}, 'entities': ["
        "{'name': 'cart', 'position': [2, 4, 1], 'motion': {'waypoints': [[0, 0, 0], [12, 0, 0]], "
        "'speed': 4},"
        " 'children': [{'emitter': {'radius': 0.5, 'snow': 0.5}}, {'position': [0, 0, 1], 'light': "
        "{}}]},"
        "{'name': 'eye', 'position': [0, 0, 4], 'camera': {'look_at': 'cart'}}]}");
    world_run_to_end(sim);
    assert_below(0.05, world_depth(sim, 14, 8, 0));
    assert_near(world_depth(sim, 26, 8, 0), 0, 0);
    const flurry_viewpoint *viewpoint = flurry_sim_viewpoint(sim, 0);
    assert_near(viewpoint->target[AXIS_X], 10, 1e-5);
    assert_near(viewpoint->eye[AXIS_Z], 4, 0);
    assert_null(flurry_sim_viewpoint(sim, 1));
    flurry_error error;
    assert_ok(display_frame(&sim->display, true, &error));
    assert_near(sim->display.frame.lamps[AXIS_X], 10, 1e-5);
    assert_near(sim->display.frame.movers[0]->shift[3][AXIS_X], 8, 1e-5);
    world_free(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thin_blade_casts_the_snow_aside_and_keeps_its_mass),
        cmocka_unit_test(a_heavy_ball_rests_on_the_snow_and_a_light_one_blows_away),
        cmocka_unit_test(emitters_cameras_and_lamps_ride_along),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
