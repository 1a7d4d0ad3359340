#include "base/base64.h"
#include "report/charts/axis.h"
#include "report/charts/html.h"
#include "report/charts/rose.h"
#include "support/test.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ticks_are_round_and_an_empty_range_still_has_some),
        cmocka_unit_test(figures_are_grouped_and_zero_has_no_sign),
        cmocka_unit_test(text_stays_text),
        cmocka_unit_test(base64_is_padded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
