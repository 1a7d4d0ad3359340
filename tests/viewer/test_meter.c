#include "support/test.h"
#include "viewer/meter.h"

TEST(percentiles_leave_out_the_first_second) {
    Meter meter = {0};
    meter_count(&meter, 5, 1, 0.01);
    assert_true(meter_percentile(&meter, 0.5) == 0);
    for (int frame = 1; frame <= 100; frame++) {
        meter_count(&meter, 0.001 * frame, 2, 0.01);
    }
    assert_true(meter.total.frames == 100 && meter.total.steps == 200);
    assert_near(meter_percentile(&meter, 0.5), 0.050, 0.0003);
    assert_near(meter_percentile(&meter, 0.99), 0.099, 0.0006);
    assert_near(meter_percentile(&meter, 1), 0.100, 0.0006);
}

TEST(rates_are_renewed_twice_a_second) {
    Meter meter = {0};
    int renewals = 0;
    for (int frame = 0; frame < 64; frame++) {
        renewals += meter_count(&meter, 1.0 / 32, frame < 48 ? 1 : 3, 1.0 / 64);
    }
    assert_int_equal(renewals, 4);
    assert_true(meter.rates.frames == 32 && meter.rates.steps == 96);
    assert_true(meter.rates.wind_seconds == 0.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(percentiles_leave_out_the_first_second),
        cmocka_unit_test(rates_are_renewed_twice_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
