/* Runs under sharing_layer.c. */
#include "set.h"

static const char *const overlays[] = {"flakes", "velocity_arrows", "streamlines", "active_voxels",
                                       "dye",    "speed",           "pressure",    "vorticity"};

enum { OVERLAY_COUNT = COUNT_OF(overlays) };

static void break_call(const char *call) {
    setenv("SHARING_FAULT", call, true);
}

/* New flakes race for their slots, which give them their sizes, so none are born. */
static Set open_stirred(flurry_interop interop) {
    Set set = set_open(snowy_scene, interop);
    set_switch(&set, "snowfall", false);
    set_splat(&set, (flurry_splat){.position = {8, 2, 0.7}, .radius = 2, .dye = {1, 0, 0}});
    set_step(&set, 5);
    return set;
}

static void shoot_each_overlay(flurry_interop interop, Shot shots[OVERLAY_COUNT]) {
    Set set = open_stirred(interop);
    set_switch(&set, "dye", false);
    for (int index = 0; index < OVERLAY_COUNT; index++) {
        set_switch(&set, overlays[index], true);
        set_shoot(&set, &shots[index]);
    }
    const flurry_frame *frame = set_frame(&set, FLURRY_FRAME_EXACT);
    const bool is_shared = interop == FLURRY_INTEROP_ON;
    assert_int_equal(flurry_sim_display_path(set.sim).is_shared, is_shared);
    assert_int_equal(frame->flakes || frame->arrows || frame->streamlines || frame->voxels ||
                         frame->sheet.texels,
                     !is_shared);
    set_close(&set);
}

TEST(both_paths_draw_the_same_pictures) {
    static Shot copied[OVERLAY_COUNT];
    static Shot shared[OVERLAY_COUNT];
    break_call("");
    shoot_each_overlay(FLURRY_INTEROP_OFF, copied);
    shoot_each_overlay(FLURRY_INTEROP_ON, shared);
    for (int index = 0; index < OVERLAY_COUNT; index++) {
        assert_that(shot_difference(&copied[index], &shared[index]) == 0, "%s differs",
                    overlays[index]);
        assert_that(index == 0 || shot_difference(&shared[index - 1], &shared[index]) > 200,
                    "%s does not show", overlays[index]);
    }
}

TEST(both_paths_draw_the_same_wisps_and_bed) {
    static const char scene[] =
        "{'domain': {'size': [24, 12, 8], 'cell': 0.5}, 'wind': {'speed': 12},"
        " 'snow': {'depth': 0.1, 'supply': 0}, 'features': {'flakes': false},"
        " 'entities': [{'position': [12, 6, 3], 'box': {'size': [3, 3, 0.5]}}]}";
    static const char *const features[] = {"snow_cover", "flakes", "snow_change",
                                           "surface_friction"};
    static Shot shots[2][COUNT_OF(features)];
    break_call("");
    for (int shares = 0; shares <= 1; shares++) {
        Set set = set_open(scene, shares ? FLURRY_INTEROP_ON : FLURRY_INTEROP_OFF);
        set_step(&set, 60);
        for (size_t index = 0; index < COUNT_OF(features); index++) {
            set_switch(&set, features[index], true);
            set_shoot(&set, &shots[shares][index]);
        }
        const flurry_frame *frame = set_frame(&set, FLURRY_FRAME_EXACT);
        assert_int_equal(frame->bed || frame->wisps, !shares);
        set_close(&set);
    }
    for (size_t index = 1; index < COUNT_OF(features); index++) {
        assert_int_equal(shot_difference(&shots[0][index], &shots[1][index]), 0);
        assert_below(200, shot_difference(&shots[1][index - 1], &shots[1][index]));
    }
}

TEST(each_failure_falls_back_to_the_same_picture_and_is_named) {
    static const char *const faults[][2] = {{"", "cl_khr_gl_sharing and EGL"},
                                            {"extension", "lacks cl_khr_gl_sharing"},
                                            {"device", "OpenGL does not draw on"},
                                            {"context", "making a shared context"},
                                            {"buffer", "adopting an OpenGL buffer"},
                                            {"acquire", "acquiring"},
                                            {"release", "releasing"}};
    static Shot shots[COUNT_OF(faults)];
    for (size_t index = 0; index < COUNT_OF(faults); index++) {
        break_call(faults[index][0]);
        Set set = open_stirred(FLURRY_INTEROP_AUTO);
        set_shoot(&set, &shots[index]);
        const flurry_display_path path = flurry_sim_display_path(set.sim);
        assert_int_equal(path.is_shared, index == 0);
        assert_mentions(path.description, faults[index][1]);
        assert_int_equal(shot_difference(&shots[0], &shots[index]), 0);
        set_close(&set);
    }
}

TEST(sharing_that_fails_after_a_while_falls_back_too) {
    static Shot before;
    static Shot after;
    break_call("");
    Set set = open_stirred(FLURRY_INTEROP_AUTO);
    set_shoot(&set, &before);
    break_call("acquire");
    set_shoot(&set, &after);
    assert_false(flurry_sim_display_path(set.sim).is_shared);
    assert_int_equal(shot_difference(&before, &after), 0);
    set_close(&set);
}

TEST(sharing_that_was_demanded_does_not_fall_back) {
    flurry_error error;
    Set set;
    break_call("context");
    assert_int_equal(set_try_open(&set, snowy_scene, FLURRY_INTEROP_ON, &error),
                     FLURRY_NO_RESOURCES);
    assert_mentions(error.message, "cannot share");
    set_close(&set);

    const flurry_frame *frame;
    break_call("buffer");
    set = set_open(snowy_scene, FLURRY_INTEROP_ON);
    assert_int_equal(flurry_sim_frame(set.sim, FLURRY_FRAME_LATEST, &frame, &error),
                     FLURRY_NO_RESOURCES);
    assert_mentions(error.message, "adopting");
    set_close(&set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_paths_draw_the_same_pictures),
        cmocka_unit_test(both_paths_draw_the_same_wisps_and_bed),
        cmocka_unit_test(each_failure_falls_back_to_the_same_picture_and_is_named),
        cmocka_unit_test(sharing_that_fails_after_a_while_falls_back_too),
        cmocka_unit_test(sharing_that_was_demanded_does_not_fall_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
