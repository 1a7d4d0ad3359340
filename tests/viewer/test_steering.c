#include "flurry/features.h"
#include "viewer/steering.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static const Camera first_view = {
    .pitch = 20, .distance = 30, .least_distance = 1, .greatest_distance = 100, .stretch = 1};

static double eye_movement(Steering *steering, Camera *camera, const Input *input) {
    const Vec3 eye = camera_eye(camera);
    steer(steering, camera, input, 0.1);
    return vec3_length(vec3_subtract(camera_eye(camera), eye));
}

static void a_flight_key_turns_an_orbit_into_a_look_until_the_grab_ends(void **state) {
    (void)state;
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

static void a_command_on_a_flight_key_does_not_fly(void **state) {
    (void)state;
    const Input save = {.flight[FLIGHT_BACK] = {"s", .modifiers = FLURRY_CTRL}};
    Camera camera = first_view;
    assert_true(eye_movement(&(Steering){0}, &camera, &save) < 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flight_key_turns_an_orbit_into_a_look_until_the_grab_ends),
        cmocka_unit_test(a_command_on_a_flight_key_does_not_fly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
