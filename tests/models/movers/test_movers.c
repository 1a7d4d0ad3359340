/* Motions and bodies by themselves, without a device. */
#include "models/movers/movers.h"
#include "site/solids.h"
#include "support/test.h"

#include <stdio.h>

typedef struct Yard {
    Scene *scene;
    GridShape shape;
    Mesh solids;
    Movers movers;
    double seconds;
} Yard;

static flurry_status parse(const char *entities, Scene **scene, flurry_error *error) {
    char text[2048];
    snprintf(text, sizeof text, "{'domain': {'size': [40, 40, 20], 'cell': 0.5}, 'entities': [%s]}",
             entities);
    test_double_quotes(text);
    return scene_parse("s.json", text, strlen(text), (Overrides){0}, scene, error);
}

static void yard_open(Yard *yard, const char *entities) {
    flurry_error error;
    *yard = (Yard){.shape = {.dimensions = 3, .size = {80, 80, 40}, .cell = 0.5}};
    assert_ok(parse(entities, &yard->scene, &error));
    Member members[8];
    Mesh moving = {0};
    for (size_t index = 0; index < yard->scene->entity_count; index++) {
        const Entity *entity = &yard->scene->entities[index];
        const size_t first = moving.triangle_count;
        solids_add_shapes(entity->moves ? &moving : &yard->solids, entity, &(MeshCache){0},
                          &entity->to_world);
        members[index] = (Member){entity, entity->to_world, first, moving.triangle_count - first};
    }
    const Transform identity = transform_identity();
    yard->movers.ground = (Ground){&yard->shape, &yard->scene->settings.domain.boundaries, NULL};
    assert_true(
        movers_assemble(&yard->movers, members, yard->scene->entity_count, &moving, &identity));
    assert_true(movers_take_solids(&yard->movers, yard->solids));
    mesh_free(&moving);
}

static void yard_close(Yard *yard) {
    movers_free(&yard->movers);
    mesh_free(&yard->solids);
    scene_destroy(yard->scene);
}

static void run_to(Yard *yard, double end, double acceleration) {
    while (yard->seconds < end - 1e-9) {
        Interval step = {fmin(end - yard->seconds, 0.25), yard->seconds * acceleration,
                         acceleration};
        step.seconds = movers_plan_step(&yard->movers, step);
        assert_true(step.seconds > 0 && movers_advance(&yard->movers, step));
        yard->seconds += step.seconds;
    }
}

static Vec3 place_of(const Yard *yard, size_t entity) {
    return transform_point(
        &mover_named(&yard->movers, entity_mover(&yard->scene->entities[entity]))->shift,
        yard->scene->entities[entity].to_world.offset);
}

static const Body *body_of(const Yard *yard, size_t entity) {
    return &mover_named(&yard->movers, entity_mover(&yard->scene->entities[entity]))->body;
}

#define assert_at(yard, entity, x, y, z, tolerance) \
    assert_near(vec3_length(vec3_subtract(place_of(yard, entity), vec3(x, y, z))), 0, tolerance)

TEST(children_follow_a_path_a_swing_and_a_spin) {
    Yard yard;
    yard_open(&yard, "{'position': [5, 5, 5], 'rotation': [0, 0, 90], 'motion': {'waypoints': [[0, "
                     "0, 0], [4, 0, 0], [4, 4, 0]],"
                     " 'speed': 2, 'steer': true, 'amplitude': [0, 0, 1], 'period': 12},"
                     " 'children': [{'position': [1, 0, 0], 'motion': {'spin': [0, 0, 30]}, "
                     "'children': [{'position': [2, 0, 0]}]}]}");
    run_to(&yard, 3, 1);
    assert_at(&yard, 0, 3, 9, 6, 1e-9);
    assert_at(&yard, 1, 2, 9, 6, 1e-9);
    assert_at(&yard, 2, 2, 7, 6, 1e-9);
    run_to(&yard, 6, 1);
    assert_at(&yard, 0, 1, 9, 5, 1e-9);
    yard_close(&yard);
}

TEST(paths_repeat_and_curves_pass_their_waypoints) {
    Yard yard;
    yard_open(
        &yard,
        "{'motion': {'waypoints': [[0, 0, 0], [4, 0, 0]], 'speed': 1, 'repeat': 'back_and_forth'}},"
        "{'motion': {'waypoints': [[1, 0, 0], [0, 1, 0], [-1, 0, 0], [0, -1, 0]], 'duration': 4, "
        "'repeat': 'loop', 'smooth': true}}");
    run_to(&yard, 5, 1);
    assert_at(&yard, 0, 3, 0, 0, 1e-9);
    assert_at(&yard, 1, 0, 1, 0, 1e-9);
    run_to(&yard, 9.5, 1);
    assert_at(&yard, 0, 1.5, 0, 0, 1e-9);
    assert_at(&yard, 1, -0.625, 0.625, 0, 1e-9);
    yard_close(&yard);
}

TEST(steering_takes_a_hairpin_by_degrees) {
    Yard yard;
    yard_open(&yard, "{'position': [5, 5, 0], 'box': {'size': [2, 1, 1]}, 'motion': {'waypoints': "
                     "[[0, 0, 0], [8, 0, 0]], 'speed': 4, 'repeat': 'loop', 'steer': true}}");
    const Mover *mover = yard.movers.at;
    for (int step = 1; step <= 900; step++) {
        run_to(&yard, step * 0.01, 1);
        assert_below(mover_greatest_move(mover, &mover->before, &mover->shift), 0.15);
    }
    assert_near(mover->shift.columns[AXIS_X].x, 1, 1e-9);
    run_to(&yard, 11, 1);
    assert_near(mover->shift.columns[AXIS_X].x, -1, 1e-9);
    yard_close(&yard);
}

TEST(trips_start_by_the_storms_clock_and_run_by_the_winds) {
    Yard yard;
    yard_open(
        &yard,
        "{'box': {'size': [1, 1, 1]}, 'motion': {'waypoints': [[0, 0, 0], [10, 0, 0]], 'speed': 5, "
        "'start': 110, 'every': 1000}},"
        "{'motion': {'waypoints': [[0, 0, 0], [10, 0, 0]], 'duration': 2000, 'clock': 'storm'}}");
    run_to(&yard, 2, 100);
    assert_at(&yard, 0, 4.5, 0, 0, 1e-9);
    assert_at(&yard, 1, 1, 0, 0, 1e-9);
    assert_below(movers_plan_step(&yard.movers, (Interval){1, 200, 100}), 0.5 * 0.5 / 5);
    assert_near(movers_skip_time(&yard.movers, 200, 5000), 200, 0);
    run_to(&yard, 4, 100);
    assert_at(&yard, 0, 10, 0, 0, 1e-9);
    yard.seconds = movers_skip_time(&yard.movers, 400, 5000) / 100;
    assert_near(yard.seconds, 11.1, 1e-9);
    run_to(&yard, 12.1, 100);
    assert_at(&yard, 0, 5, 0, 0, 1e-6);
    assert_at(&yard, 1, 6.05, 0, 0, 1e-9);
    yard_close(&yard);
}

TEST(a_dropped_ball_bounces_by_its_share_and_comes_to_rest) {
    Yard yard;
    yard_open(
        &yard,
        "{'position': [5, 5, 7.1], 'sphere': {'radius': 0.1}, 'body': {'mass': 30, 'bounce': 0.5}},"
        "{'position': [5, 5.3, 0], 'box': {'size': [2, 2, 2]}}");
    const double fall = sqrt(2 * 5 / 9.80665);
    run_to(&yard, 1.5 * fall, 1);
    assert_at(&yard, 0, 5, 5, 2.1 + 5 * 0.25, 0.05);
    run_to(&yard, 5, 1);
    assert_at(&yard, 0, 5, 5, 2.1, 0.01);
    assert_below(vec3_length(body_of(&yard, 0)->velocity), 1e-6);
    yard_close(&yard);
}

TEST(drag_gives_the_terminal_speed_and_carries_a_light_ball_off) {
    Yard yard;
    yard_open(&yard, "{'position': [5, 5, 19], 'sphere': {'radius': 0.1}, 'body': {'mass': 0.01}},"
                     "{'position': [5, 9, 0.1], 'sphere': {'radius': 0.1}, 'body': {'mass': 30}}");
    yard.movers.at[0].surroundings.wind = yard.movers.at[1].surroundings.wind = vec3(5, 0, 0);
    run_to(&yard, 4, 1);
    const double weight = 9.80665 * (0.01 - 1.29 * 4 / 3 * PI * 1e-3);
    assert_near(body_of(&yard, 0)->velocity.z, -sqrt(weight / (0.5 * 1.29 * 0.47 * PI * 0.01)),
                0.02);
    assert_near(body_of(&yard, 0)->velocity.x, 5, 0.02);
    assert_at(&yard, 1, 5, 9, 0.1, 0.005);
    yard_close(&yard);
}

TEST(a_ball_rolls_down_a_slope_on_which_a_box_stays) {
    Yard yard;
    yard_open(&yard,
              "{'position': [15, 15, 8], 'rotation': [0, 20, 0], 'box': {'size': [20, 20, 1]}, "
              "'children': ["
              "{'position': [0, 0, 1.2], 'sphere': {'radius': 0.2}, 'body': {'mass': 200}},"
              "{'position': [0, 3, 1], 'box': {'size': [1, 1, 0.5]}, 'body': {'mass': 200}}]}");
    run_to(&yard, 1, 1);
    const double speed = 5.0 / 7 * 9.80665 * (sin_degrees(20) - 0.03 * cos_degrees(20));
    assert_near(vec3_length(body_of(&yard, 1)->velocity), speed, 0.03 * speed);
    assert_near(body_of(&yard, 1)->spin.y * 0.2, speed, 0.03 * speed);
    assert_below(
        vec3_length(vec3_subtract(place_of(&yard, 2), yard.scene->entities[2].to_world.offset)),
        0.01);
    yard_close(&yard);
}

TEST(bodies_hand_on_their_momentum_and_stack) {
    Yard yard;
    yard_open(
        &yard,
        "{'position': [5, 5, 15], 'sphere': {'radius': 0.2}, 'body': {'mass': 500, 'bounce': 1, "
        "'velocity': [8, 0, 0]}},"
        "{'position': [7, 5, 15], 'sphere': {'radius': 0.2}, 'body': {'mass': 500, 'bounce': 1}},"
        "{'position': [20, 20, 0], 'box': {'size': [2, 0.5, 0.5]}, 'body': {'mass': 50}},"
        "{'position': [20, 20, 1], 'rotation': [0, 0, 90], 'box': {'size': [2, 0.5, 0.5]}, 'body': "
        "{'mass': 50}},"
        "{'position': [30, 30, 2], 'rotation': [25, 10, 0], 'box': {'size': [1, 1, 1]}, 'body': "
        "{'mass': 50}}");
    run_to(&yard, 0.5, 1);
    assert_near(body_of(&yard, 0)->velocity.x, 0, 0.05);
    assert_near(body_of(&yard, 1)->velocity.x, 8, 0.05);
    run_to(&yard, 5, 1);
    assert_at(&yard, 3, 20, 20, 0.5, 0.05);
    assert_near(body_of(&yard, 4)->frame.offset.z, 0.5, 0.005);
    assert_below(vec3_length(body_of(&yard, 4)->spin), 1e-3);
    yard_close(&yard);
}

TEST(a_fast_ball_stops_at_a_thin_wall_and_a_moving_solid_shoves_a_box) {
    Yard yard;
    yard_open(&yard, "{'position': [5, 5, 3], 'sphere': {'radius': 0.05}, 'body': {'mass': 5, "
                     "'velocity': [100, 0, 0]}},"
                     "{'position': [10, 5, 0], 'box': {'size': [0.001, 6, 6]}},"
                     "{'position': [5, 20, 0], 'box': {'size': [0.2, 4, 2]}, 'motion': "
                     "{'waypoints': [[0, 0, 0], [6, 0, 0]], 'speed': 2}},"
                     "{'position': [7, 20, 0], 'box': {'size': [1, 1, 1]}, 'body': {'mass': 50}}");
    run_to(&yard, 0.1, 1);
    assert_near(body_of(&yard, 0)->velocity.x, -40, 1);
    run_to(&yard, 2.5, 1);
    assert_at(&yard, 3, 10.6, 20, 0, 0.05);
    yard_close(&yard);
}

TEST(keys_that_do_not_fit_together_are_refused) {
    const char *const cases[][2] = {
        {"{'motion': {'waypoints': [[0, 0, 0], [1, 0, 0]]}}",
         "either a \"speed\" or a \"duration\""},
        {"{'motion': {'amplitude': [0, 0, 1]}}", "needs a \"period\""},
        {"{'motion': {'amplitude': [0, 0, 50], 'period': 1}}", "314 m/s"},
        {"{'motion': {'every': 5}}", "a path that has an end"},
        {"{'body': {'mass': 1}}", "either a \"box\" or a \"sphere\""},
        {"{'body': {'mass': 1}, 'sphere': {'radius': 1}, 'scale': [1, 1, 2]}", "the same scale"},
        {"{'motion': {}, 'children': [{'zone': {'size': [1, 1, 1]}}]}", "zone: this cannot move"},
        {"{'name': 'eye', 'camera': {'look_at': 'eve'}}", "camera.look_at: no entity is named"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        flurry_error error;
        Scene *scene = NULL;
        assert_int_equal(parse(cases[index][0], &scene, &error), FLURRY_BAD_INPUT);
        assert_mentions(error.message, cases[index][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(children_follow_a_path_a_swing_and_a_spin),
        cmocka_unit_test(paths_repeat_and_curves_pass_their_waypoints),
        cmocka_unit_test(steering_takes_a_hairpin_by_degrees),
        cmocka_unit_test(trips_start_by_the_storms_clock_and_run_by_the_winds),
        cmocka_unit_test(a_dropped_ball_bounces_by_its_share_and_comes_to_rest),
        cmocka_unit_test(drag_gives_the_terminal_speed_and_carries_a_light_ball_off),
        cmocka_unit_test(a_ball_rolls_down_a_slope_on_which_a_box_stays),
        cmocka_unit_test(bodies_hand_on_their_momentum_and_stack),
        cmocka_unit_test(a_fast_ball_stops_at_a_thin_wall_and_a_moving_solid_shoves_a_box),
        cmocka_unit_test(keys_that_do_not_fit_together_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
