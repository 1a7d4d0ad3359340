#include "viewer/pace.h"

#include <stddef.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static const double step_length = 0.004;

typedef struct Rates {
    double wind;   /* wind seconds a second */
    double frames; /* a second */
} Rates;

/* Plays on a machine where drawing and a step cost so many seconds. */
static Rates play(Pace *pace, double draw_cost, double step_cost) {
    const int frames = 2000;
    double frame_seconds = draw_cost;
    double seconds = 0;
    double wind_seconds = 0;
    for (int frame = 0; frame < frames; frame++) {
        const int steps = pace_steps(pace, frame_seconds, step_length);
        assert_true(steps >= 1);
        frame_seconds = draw_cost + steps * step_cost;
        seconds += frame_seconds;
        wind_seconds += steps * step_length;
    }
    return (Rates){wind_seconds / seconds, frames / seconds};
}

static void a_fast_device_keeps_real_time(void **state) {
    (void)state;
    assert_float_equal(play(&(Pace){0}, 0.015, 0.0002).wind, 1, 0.02);
}

static void a_slower_device_fills_the_frame_and_no_more(void **state) {
    (void)state;
    const Rates rates = play(&(Pace){0}, 0.01, 0.005);
    assert_true(rates.frames > 29);
    assert_true(rates.wind > 3 * step_length * rates.frames);
}

static void a_slow_device_takes_one_step_a_frame(void **state) {
    (void)state;
    assert_float_equal(play(&(Pace){0}, 0.03, 0.02).frames, 20, 0.01);
}

static void lost_time_is_not_made_up(void **state) {
    (void)state;
    Pace pace = {0};
    play(&pace, 0.03, 0.02);
    assert_true(play(&pace, 0.015, 0.0002).wind < 1.001);
}

static void the_first_frame_takes_one_step(void **state) {
    (void)state;
    assert_int_equal(pace_steps(&(Pace){0}, 0.01, 0), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_device_keeps_real_time),
        cmocka_unit_test(a_slower_device_fills_the_frame_and_no_more),
        cmocka_unit_test(a_slow_device_takes_one_step_a_frame),
        cmocka_unit_test(lost_time_is_not_made_up),
        cmocka_unit_test(the_first_frame_takes_one_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
