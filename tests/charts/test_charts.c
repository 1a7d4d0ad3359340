#include "base/base64.h"
#include "charts/graph.h"
#include "charts/html.h"
#include "charts/map.h"
#include "charts/rose.h"
#include "support/test.h"

static size_t count_of(const Text *text, const char *part) {
    size_t count = 0;
    for (const char *at = text_string(text); (at = strstr(at, part)); at++) {
        count++;
    }
    return count;
}

TEST(ticks_are_round_and_an_empty_range_still_has_some) {
    const Axis axis = axis_around(-0.3, 0.7, 5);
    assert_int_equal(axis_tick_count(&axis), 7);
    assert_string_equal(label_tick(axis_tick(&axis, 2)).text, "0");
    assert_string_equal(label_tick(axis_tick(&axis, 5)).text, "0.6");
    const Axis northings = axis_between(5180918.4, 5181358.4, 5);
    assert_string_equal(label_tick(axis_tick(&northings, 0)).text, "5181000");
    const Axis empty = axis_around(INFINITY, -INFINITY, 4);
    assert_int_equal(axis_tick_count(&empty), 3);
}

TEST(figures_are_grouped_and_zero_has_no_sign) {
    assert_string_equal(label_fixed(-1234567.891, 1).text, "−1,234,567.9");
    assert_string_equal(label_change(0.126, 2).text, "+0.13");
    assert_string_equal(label_change(-0.004, 2).text, "0.00");
    assert_string_equal(label_compass(-68).text, "west-north-west");
    assert_string_equal(label_compass(355).text, "north");
}

TEST(text_stays_text) {
    Text page = {0};
    html_append(&page, "<p title=\"{}\">{}%s</p>", "\"{}", "<b>&%n");
    assert_string_equal(page.data, "<p title=\"&#34;{}\">&#60;b&#62;&#38;%n%s</p>");
    text_free(&page);
}

TEST(base64_is_padded) {
    Text text = {0};
    for (size_t length = 0; length < 4; length++) {
        base64_append(&text, &(Text){.data = "f\xffo", .length = length});
    }
    assert_string_equal(text.data, "Zg==Zv8=Zv9v");
    text_free(&text);
}

TEST(a_long_curve_keeps_its_peak_and_its_gap_in_little_room) {
    enum { COUNT = 100000 };
    Graph graph = {.y_title = "y", .width = 400, .height = 152};
    Point *points = graph_add_curve(&graph, NULL, CURVE_LINE, INK_BLUE, COUNT);
    for (int index = 0; index < COUNT; index++) {
        points[index] = (Point){index, index == 777 ? 10 : index == COUNT / 2 ? NAN : 1};
    }
    Text page = {0};
    graph_finish(&graph, &page);
    assert_int_equal(count_of(&page, "class=\"line"), 2);
    assert_mentions(page.data, " 2.5 0.0 ");
    assert_null(strstr(page.data, "nan"));
    assert_below(page.length, 20000);
    text_free(&page);
}

TEST(a_rose_has_a_petal_for_each_bearing_and_speed) {
    Rose rose = {0};
    rose_add(&rose, 5, 359, 100);
    rose_add(&rose, 30, 3, 100);
    rose_add(&rose, 5, 270, 100);
    rose_add(&rose, 0.1, 90, 100);
    Text page = {0};
    rose_append(&page, &rose);
    assert_int_equal(count_of(&page, "class=\"petal"), 3);
    assert_mentions(page.data, "speed4\" transform=\"rotate(0)");
    assert_mentions(page.data, "speed1\" transform=\"rotate(270)");
    assert_mentions(page.data, "calm: 25%");
    text_free(&page);
}

TEST(a_map_has_north_up_contours_on_a_slope_and_colours_that_one_drift_does_not_stretch) {
    enum { SIDE = 20, COUNT = SIDE * SIDE };
    float depths[COUNT];
    float surface[COUNT] = {0};
    for (int column = 0; column < COUNT; column++) {
        depths[column] = column == 0 ? 9 : column < COUNT / 2 ? 0.1F : 0.5F;
    }
    const Map map = {
        .footprint = {SIDE, SIDE, 2, .along.x = 1}, .values = depths, .surface = surface};
    const MapKey key = map_key(&map);
    assert_true(key.is_clipped && key.contours == 0);
    assert_near(key.colours.high, 1, 1e-9);
    const Canvas canvas = map_paint(&map, &key, 1);
    assert_int_equal(canvas.pixels[5].red, map_colour(&map, &key, 0.5).red);
    assert_int_equal(canvas.pixels[COUNT - 5].red, map_colour(&map, &key, 0.1F).red);
    free(canvas.pixels);

    for (int column = 0; column < COUNT; column++) {
        surface[column] = 800 + column % SIDE;
    }
    assert_near(map_key(&map).contours, 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ticks_are_round_and_an_empty_range_still_has_some),
        cmocka_unit_test(figures_are_grouped_and_zero_has_no_sign),
        cmocka_unit_test(text_stays_text),
        cmocka_unit_test(base64_is_padded),
        cmocka_unit_test(a_long_curve_keeps_its_peak_and_its_gap_in_little_room),
        cmocka_unit_test(a_rose_has_a_petal_for_each_bearing_and_speed),
        cmocka_unit_test(
            a_map_has_north_up_contours_on_a_slope_and_colours_that_one_drift_does_not_stretch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
