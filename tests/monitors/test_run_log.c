#include "monitors/run_log.h"
#include "support/test.h"

TEST(a_chronicle_of_any_length_keeps_its_ends_and_an_even_spread) {
    enum { LAST = 100000 };
    static Chronicle chronicle;
    for (int second = 0; second <= LAST; second++) {
        chronicle_add(&chronicle, (Entry){second, {2.0 * second}});
    }
    assert_in_range(chronicle.count, MOST_ENTRIES / 2, MOST_ENTRIES);
    assert_near(chronicle.at[0].seconds, 0, 0);
    assert_near(chronicle.at[chronicle.count - 1].values[0], 2 * LAST, 0);
    for (size_t index = 1; index < chronicle.count; index++) {
        assert_below(chronicle.at[index].seconds - chronicle.at[index - 1].seconds, LAST / 50.0);
    }
}

static void count_notice(void *count, flurry_notice kind, const char *text) {
    (void)kind, (void)text;
    ++*(int *)count;
}

TEST(a_warning_is_kept_once_and_everything_is_passed_on) {
    static Journal journal;
    int heard = 0;
    const Notifier notifier = journal_listen(&journal, (Notifier){count_notice, &heard});
    notify(&notifier, FLURRY_NOTICE_ACTIVITY, "busy");
    for (int index = 0; index < MOST_WARNINGS + 3; index++) {
        notify(&notifier, FLURRY_NOTICE_WARNING, "%d %%", max_int(index, 1));
    }
    assert_int_equal(heard, MOST_WARNINGS + 4);
    assert_string_equal(journal.warnings[1], "2 %");
    assert_int_equal(journal.unkept_warnings, 2);
    journal_free(&journal);
}

TEST(a_zone_keeps_its_slot_whatever_comes_and_goes) {
    static Journal journal;
    const char *const names[] = {"a", "b", "a", "c", "d", "e", "f", "g", "b"};
    const int slots[] = {0, 1, 0, 2, 3, 4, 5, -1, 1};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        assert_int_equal(journal_zone_slot(&journal, names[index]), slots[index]);
    }
    journal_free(&journal);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chronicle_of_any_length_keeps_its_ends_and_an_even_spread),
        cmocka_unit_test(a_warning_is_kept_once_and_everything_is_passed_on),
        cmocka_unit_test(a_zone_keeps_its_slot_whatever_comes_and_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
