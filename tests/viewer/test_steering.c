#include "flurry/features.h"
#include "support/test.h"
#include "viewer/steering.h"

static const Camera first_view = {
    .pitch = 20, .distance = 30, .least_distance = 1, .greatest_distance = 100, .stretch = 1};

static double eye_movement(Steering *steering, Camera *camera, const Input *input) {
    const Vec3 eye = camera_eye(camera);
    steer(steering, camera, input, 0.1);
    return vec3_length(vec3_subtract(camera_eye(camera), eye));
}

TEST(a_flight_key_turns_an_orbit_into_a_look_until_the_grab_ends) {
    const Input drag = {.is_grabbing = true, .drag = {0.1, 0}};
    const Input flight = {.is_grabbing = true,
                          .flight[FLIGHT_AHEAD] = {"w", .modifiers = FLURRY_SHIFT}};
    Steering steering = {0};
    Camera camera = first_view;
    assert_true(eye_movement(&steering, &camera, &drag) > 1);
    assert_true(eye_movement(&steering, &camera, &flight) > 1);

    const double bearing = camera.bearing;
    assert_true(eye_movement(&steering, &camera, &drag) < 1e-9);
    assert_true(camera.bearing > bearing);

    assert_true(eye_movement(&steering, &camera, &(Input){0}) < 1e-9);
    assert_true(eye_movement(&steering, &camera, &drag) > 1);
}

TEST(a_command_on_a_flight_key_does_not_fly) {
    const Input save = {.flight[FLIGHT_BACK] = {"s", .modifiers = FLURRY_CTRL}};
    Camera camera = first_view;
    assert_true(eye_movement(&(Steering){0}, &camera, &save) < 1e-9);
}

TEST(a_colliding_camera_slides_along_a_wall) {
    flurry_scene *scene = NULL;
    flurry_sim *sim = NULL;
    assert_int_equal(
        flurry_scene_parse("{\"domain\": {\"size\": [16, 12, 8], \"cell\": 0.5}, \"entities\": "
                           "[{\"position\": [8, 9, 0], \"box\": {\"size\": [14, 2, 6]}}]}",
                           NULL, 0, &scene, NULL),
        FLURRY_OK);
    assert_int_equal(flurry_sim_create(scene, NULL, &sim, NULL), FLURRY_OK);
    const Input flight = {.flight[FLIGHT_AHEAD] = {.key = "w"}};
    Camera camera = {.target = vec3(6, 7, 3),
                     .bearing = 20,
                     .distance = 5,
                     .greatest_distance = 100,
                     .stretch = 1};
    for (int frame = 0; frame < 50; frame++) {
        const Camera before = camera;
        assert_true(steer(&(Steering){0}, &camera, &flight, 0.1));
        steer_clear(&camera, &before, sim);
    }
    const Vec3 eye = camera_eye(&camera);
    assert_true(eye.y > 7.5 && eye.y < 7.9);
    assert_true(eye.x > 8);
    flurry_sim_destroy(sim);
    flurry_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flight_key_turns_an_orbit_into_a_look_until_the_grab_ends),
        cmocka_unit_test(a_command_on_a_flight_key_does_not_fly),
        cmocka_unit_test(a_colliding_camera_slides_along_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
