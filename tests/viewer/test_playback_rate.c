#include "support/test.h"
#include "viewer/playback_rate.h"

static const double step_length = 0.004;

typedef struct Rates {
    double wind;   /* wind seconds a second */
    double frames; /* a second */
} Rates;

/* Plays on a machine where drawing and a step cost so many seconds. */
static Rates play(PlaybackRate *playback, double draw_cost, double step_cost) {
    const int frames = 2000;
    double frame_seconds = draw_cost;
    double seconds = 0;
    double wind_seconds = 0;
    for (int frame = 0; frame < frames; frame++) {
        const Stride stride = playback_stride(playback, frame_seconds, step_length);
        const int steps = stride.steps;
        frame_seconds = draw_cost + steps * step_cost;
        seconds += frame_seconds;
        wind_seconds += steps * fmin(stride.limit, step_length);
    }
    return (Rates){wind_seconds / seconds, frames / seconds};
}

TEST(a_fast_device_keeps_real_time) {
    assert_near(play(&(PlaybackRate)PLAYBACK_RATE_INIT, 0.015, 0.0002).wind, 1, 0.02);
}

TEST(a_slower_device_fills_the_frame_and_no_more) {
    const Rates rates = play(&(PlaybackRate)PLAYBACK_RATE_INIT, 0.01, 0.005);
    assert_true(rates.frames > 29);
    assert_true(rates.wind > 3 * step_length * rates.frames);
}

TEST(a_slow_device_takes_one_step_a_frame) {
    assert_near(play(&(PlaybackRate)PLAYBACK_RATE_INIT, 0.03, 0.02).frames, 20, 0.01);
}

TEST(slow_drawing_still_leaves_the_least_seconds) {
    const Rates rates =
        play(&(PlaybackRate){.speed = 1, .least_seconds = 3 * step_length}, 0.05, 0.0002);
    assert_near(rates.wind / rates.frames, 3 * step_length, 1e-6);
}

TEST(lost_time_is_not_made_up) {
    PlaybackRate playback = PLAYBACK_RATE_INIT;
    play(&playback, 0.03, 0.02);
    assert_true(play(&playback, 0.015, 0.0002).wind < 1.001);
}

TEST(wind_time_follows_the_modifier) {
    for (int octave = -6; octave <= 3; octave++) {
        const double speed = exp2(octave);
        assert_near(play(&(PlaybackRate){.speed = speed}, 0.015, 0.0001).wind / speed, 1, 0.1);
    }
}

TEST(a_slow_device_gives_up_frames_for_more_than_real_time) {
    const Rates rates = play(&(PlaybackRate){.speed = 8}, 0.03, 0.02);
    assert_true(rates.frames > 9.5);
    assert_true(rates.wind > 1.3 * play(&(PlaybackRate)PLAYBACK_RATE_INIT, 0.03, 0.02).wind);
}

TEST(fixed_steps_hold_until_the_modifier_is_shifted) {
    PlaybackRate playback = {.speed = 1.3, .fixed_steps = 5};
    assert_int_equal(playback_stride(&playback, 1, step_length).steps, 5);
    playback_shift(&playback, -1);
    assert_true(playback.speed == 1 && playback.fixed_steps == 0);
    for (int press = 0; press < 20; press++) {
        playback_shift(&playback, 1);
    }
    assert_true(playback.speed == playback_greatest_speed);
}

TEST(a_long_step_is_cut_to_the_frame) {
    const Stride stride = playback_stride(&(PlaybackRate){.speed = 0.5}, 1.0 / 32, 6);
    assert_true(stride.steps == 1 && stride.limit == 1.0 / 64);
}

TEST(the_first_frame_takes_one_step) {
    const Stride stride = playback_stride(&(PlaybackRate)PLAYBACK_RATE_INIT, 0, 0);
    assert_true(stride.steps == 1 && stride.limit > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_device_keeps_real_time),
        cmocka_unit_test(a_slower_device_fills_the_frame_and_no_more),
        cmocka_unit_test(a_slow_device_takes_one_step_a_frame),
        cmocka_unit_test(slow_drawing_still_leaves_the_least_seconds),
        cmocka_unit_test(lost_time_is_not_made_up),
        cmocka_unit_test(wind_time_follows_the_modifier),
        cmocka_unit_test(a_slow_device_gives_up_frames_for_more_than_real_time),
        cmocka_unit_test(fixed_steps_hold_until_the_modifier_is_shifted),
        cmocka_unit_test(a_long_step_is_cut_to_the_frame),
        cmocka_unit_test(the_first_frame_takes_one_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
