#include "monitors/run_log.h"
#include "support/test.h"

TEST(a_time_series_of_any_length_keeps_its_ends_and_an_even_spread) {
    enum { LAST = 100000 };
    static TimeSeries time_series;
    for (int second = 0; second <= LAST; second++) {
        time_series_add(&time_series, (Entry){second, {2.0 * second}});
    }
    assert_in_range(time_series.count, MOST_ENTRIES / 2, MOST_ENTRIES);
    assert_near(time_series.at[0].seconds, 0, 0);
    assert_near(time_series.at[time_series.count - 1].values[0], 2 * LAST, 0);
    for (size_t index = 1; index < time_series.count; index++) {
        assert_below(time_series.at[index].seconds - time_series.at[index - 1].seconds,
                     LAST / 50.0);
    }
}

static void count_notice(void *count, flurry_notice kind, const char *text) {
    (void)kind, (void)text;
    ++*(int *)count;
}

TEST(a_warning_is_kept_once_and_everything_is_passed_on) {
    static RunLog run_log;
    int heard = 0;
    const Notifier notifier = run_log_listen(&run_log, (Notifier){count_notice, &heard});
    notify(&notifier, FLURRY_NOTICE_ACTIVITY, "busy");
    for (int index = 0; index < MOST_WARNINGS + 3; index++) {
        notify(&notifier, FLURRY_NOTICE_WARNING, "%d %%", max_int(index, 1));
    }
    assert_int_equal(heard, MOST_WARNINGS + 4);
    assert_string_equal(run_log.warnings[1], "2 %");
    assert_int_equal(run_log.unkept_warnings, 2);
    run_log_free(&run_log);
}

TEST(a_zone_keeps_its_slot_whatever_comes_and_goes) {
    static RunLog run_log;
    const char *const names[] = {"a", "b", "a", "c", "d", "e", "f", "g", "b"};
    const int slots[] = {0, 1, 0, 2, 3, 4, 5, -1, 1};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        assert_int_equal(run_log_zone_slot(&run_log, names[index]), slots[index]);
    }
    run_log_free(&run_log);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_time_series_of_any_length_keeps_its_ends_and_an_even_spread),
        cmocka_unit_test(a_warning_is_kept_once_and_everything_is_passed_on),
        cmocka_unit_test(a_zone_keeps_its_slot_whatever_comes_and_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
