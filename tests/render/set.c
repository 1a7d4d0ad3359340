#include "set.h"

#include <stdio.h>

const char snowy_scene[] =
    "{'domain': {'size': [24, 12, 8], 'cell': 0.5}, 'wind': {'speed': 5, 'profile': 'uniform'},"
    " 'snow': {'fall': 2, 'depth': 0.1},"
    " 'entities': [{'position': [8, 6, 0], 'box': {'size': [4, 4, 3]}}]}";

const char still_scene[] = "{'domain': {'size': [16, 9], 'cell': 0.25,"
                           "            'boundaries': {'x_min': 'slip', 'x_max': 'slip', 'z_min': "
                           "'slip', 'z_max': 'slip'}},"
                           " 'time': {'step': 0.02}}";

flurry_status set_try_open(Set *set, const char *scene, flurry_interop interop,
                           flurry_error *cause) {
    char text[1024];
    snprintf(text, sizeof text, "%s", scene);
    test_double_quotes(text);
    flurry_error error;
    flurry_sim_options options = FLURRY_SIM_OPTIONS_INIT;
    options.interop = interop;
    *set = (Set){0};
    assert_ok(flurry_scene_parse(text, NULL, 0, &set->scene, &error));
    assert_ok(offscreen_view_open(&options, &set->offscreen_view, &error));
    return flurry_sim_create(set->scene, &options, &set->sim, cause);
}

Set set_open(const char *scene, flurry_interop interop) {
    Set set;
    flurry_error error;
    assert_ok(set_try_open(&set, scene, interop, &error));
    return set;
}

void set_close(Set *set) {
    flurry_sim_destroy(set->sim);
    offscreen_view_close(set->offscreen_view);
    flurry_scene_destroy(set->scene);
}

void set_step(Set *set, int steps) {
    flurry_error error;
    for (int step = 0; step < steps; step++) {
        assert_ok(flurry_sim_step(set->sim, &error));
    }
}

void set_switch(Set *set, const char *feature, bool on) {
    flurry_error error;
    assert_ok(flurry_sim_set_feature(set->sim, feature, on, &error));
}

void set_splat(Set *set, flurry_splat splat) {
    flurry_error error;
    splat.struct_size = sizeof splat;
    assert_ok(flurry_sim_splat(set->sim, &splat, &error));
}

const flurry_frame *set_frame(Set *set, flurry_frame_mode mode) {
    flurry_error error;
    const flurry_frame *frame;
    assert_ok(flurry_sim_frame(set->sim, mode, &frame, &error));
    return frame;
}

void set_shoot(Set *set, Shot *shot) {
    flurry_error error;
    const Image *image;
    assert_ok(offscreen_view_shoot(set->offscreen_view, set->sim, FINISH_BARE, SHOT_WIDTH,
                                   SHOT_HEIGHT, &image, &error));
    memcpy(shot->pixels, image->pixels, sizeof shot->pixels);
}

int shot_difference(const Shot *a, const Shot *b) {
    int count = 0;
    for (int row = 0; row < SHOT_HEIGHT; row++) {
        for (int column = 0; column < SHOT_WIDTH; column++) {
            count += memcmp(a->pixels[row][column], b->pixels[row][column], IMAGE_CHANNELS) != 0;
        }
    }
    return count;
}
