/* Movers, cameras and lights, in pictures. */
#include "set.h"

#include <stdio.h>

/* The camera looks straight down on the middle of the domain, with 20 pixels to a metre. */
static Set open_with(const char *entities) {
    char scene[1024];
    snprintf(scene, sizeof scene,
             "{'domain': {'size': [24, 12, 8], 'cell': 0.5}, 'snow': {'depth': 0.1}, 'time': "
             "{'duration': 1, 'acceleration': 1},"
             " 'entities': [{'position': [12, 6, 12], 'camera': {'to': [0, 0, -12]}}, %s]}",
             entities);
    return set_open(scene, FLURRY_INTEROP_OFF);
}

static const uint8_t *pixel_east(const Shot *shot, double metres) {
    return shot->pixels[SHOT_HEIGHT / 2][SHOT_WIDTH / 2 + (int)(20 * metres)];
}

static bool is_red(const uint8_t *pixel) {
    return pixel[0] > 2 * pixel[2];
}

static bool is_shaded(const uint8_t *pixel) {
    return pixel[2] > pixel[0] + 30;
}

TEST(a_mover_and_its_shadow_are_drawn_where_it_is) {
    static Shot before;
    static Shot after;
    Set set = open_with("{'position': [7, 6, 0], 'colour': [1, 0, 0], 'box': {'size': [1, 2, 1.5]},"
                        " 'motion': {'waypoints': [[0, 0, 0.2], [5, 0, 0.2]], 'speed': 5}},"
                        "{'light': {'kind': 'sun', 'from': 270, 'elevation': 30}}");
    set_shoot(&set, &before);
    while (!flurry_sim_get_info(set.sim)->finished) {
        set_step(&set, 1);
    }
    set_shoot(&set, &after);
    assert_true(is_red(pixel_east(&before, -5.3)) && is_shaded(pixel_east(&before, -3)));
    assert_false(is_red(pixel_east(&before, 0)) || is_shaded(pixel_east(&before, 2)));
    assert_true(is_red(pixel_east(&after, 0)) && is_shaded(pixel_east(&after, 2)));
    assert_false(is_red(pixel_east(&after, -5.3)) || is_shaded(pixel_east(&after, -3)));
    set_close(&set);
}

TEST(at_night_only_what_is_near_a_lamp_is_bright) {
    static Shot shot;
    Set set = open_with("{'light': {'kind': 'sun', 'elevation': -10}},"
                        "{'position': [17, 6, 1], 'light': {'colour': [0, 1, 0], 'range': 1}}");
    set_shoot(&set, &shot);
    assert_below(pixel_east(&shot, -5)[1], 60);
    assert_below(200, pixel_east(&shot, 5)[1]);
    assert_below(pixel_east(&shot, 5)[0], 60);
    set_close(&set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mover_and_its_shadow_are_drawn_where_it_is),
        cmocka_unit_test(at_night_only_what_is_near_a_lamp_is_bright),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
