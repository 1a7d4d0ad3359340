#include "base/file.h"
#include "set.h"

#include <png.h>
#include <stdio.h>

enum { WIDTH = 201, HEIGHT = 150 };

static const char scene[] = "{'domain': {'size': [16, 16, 8], 'cell': 1}, 'snow': {'depth': 0.3},"
                            " 'features': {'flakes': false},"
                            " 'entities': [{'position': [8, 8, 0], 'box': {'size': [3, 3, 3]}}]}";

static int set_up(void **state) {
    static Set set;
    set = set_open(scene, FLURRY_INTEROP_AUTO);
    *state = &set;
    return 0;
}

static int tear_down(void **state) {
    set_close(*state);
    return 0;
}

static void a_picture_has_sky_above_and_snow_below(void **state) {
    const Set *set = *state;
    const char *path = "picture.png";
    assert_int_equal(offscreen_view_save(set->offscreen_view, set->sim, WIDTH, HEIGHT, path, NULL),
                     FLURRY_OK);

    static uint8_t pixels[HEIGHT][WIDTH][3];
    png_image png = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&png, path));
    assert_int_equal(png.width, WIDTH);
    assert_int_equal(png.height, HEIGHT);
    png.format = PNG_FORMAT_RGB;
    assert_true(png_image_finish_read(&png, NULL, pixels, 0, NULL));
    remove(path);

    const uint8_t *sky = pixels[0][0];
    const uint8_t *snow = pixels[HEIGHT - 1][0];
    assert_true(sky[2] > sky[0] + 20);
    assert_true(snow[0] > 195 && snow[2] > 195);
}

static void a_path_that_cannot_be_written_is_named(void **state) {
    const Set *set = *state;
    flurry_error error;
    assert_int_equal(
        offscreen_view_save(set->offscreen_view, set->sim, 8, 8, "no-such-folder/view.png", &error),
        FLURRY_WRITE_FAILED);
    assert_mentions(error.message, "no-such-folder/view.png");
}

static void impossible_sizes_are_refused(void **state) {
    const Set *set = *state;
    assert_int_equal(offscreen_view_save(set->offscreen_view, set->sim, 8, 0, "refused.png", NULL),
                     FLURRY_BAD_INPUT);
    assert_int_equal(
        offscreen_view_save(set->offscreen_view, set->sim, 1 << 20, 8, "refused.png", NULL),
        FLURRY_BAD_INPUT);
    assert_false(path_exists("refused.png"));
}

TEST(a_missing_driver_is_reported) {
    flurry_error error;
    flurry_sim_options options = FLURRY_SIM_OPTIONS_INIT;
    OffscreenView *offscreen_view;
    assert_int_equal(offscreen_view_open(&options, &offscreen_view, &error), FLURRY_NO_RESOURCES);
    assert_mentions(error.message, "install");
    assert_int_equal(options.gl.system, FLURRY_GL_NONE);
}

int main(int argument_count, char **arguments) {
    const struct CMUnitTest with_driver[] = {
        cmocka_unit_test(a_picture_has_sky_above_and_snow_below),
        cmocka_unit_test(a_path_that_cannot_be_written_is_named),
        cmocka_unit_test(impossible_sizes_are_refused),
    };
    const struct CMUnitTest without_driver[] = {cmocka_unit_test(a_missing_driver_is_reported)};
    if (argument_count > 1 && string_equal(arguments[1], "--without-driver")) {
        return cmocka_run_group_tests(without_driver, NULL, NULL);
    }
    return cmocka_run_group_tests(with_driver, set_up, tear_down);
}
