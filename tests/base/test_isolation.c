#include "base/system/isolation.h"
#include "support/test.h"

#include <signal.h>

enum { CRASHES = 2, NEVER_ENDS = 5, JOBS = 7 };

static void job(void *context, size_t index) {
    (void)context;
    if (index == CRASHES) {
        raise(SIGKILL);
    }
    isolation_limit_time(index == NEVER_ENDS ? 0.02 : 0);
    for (volatile bool spins = index == NEVER_ENDS; spins;) {
    }
}

TEST(work_goes_on_past_a_job_that_crashes_and_one_that_never_ends) {
    size_t index = 0;
    assert_int_equal(isolation_run(job, NULL, &index, JOBS), OUTCOME_CRASHED);
    assert_int_equal(index++, CRASHES);
    assert_int_equal(isolation_run(job, NULL, &index, JOBS), OUTCOME_TOO_SLOW);
    assert_int_equal(index++, NEVER_ENDS);
    assert_int_equal(isolation_run(job, NULL, &index, JOBS), OUTCOME_DONE);
    assert_int_equal(index, JOBS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(work_goes_on_past_a_job_that_crashes_and_one_that_never_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
