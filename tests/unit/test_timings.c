/* The load generator's percentiles, held against a sorted array. */
#include <stdlib.h>

#include "base/random.h"
#include "client/bench/timings.h"
#include "tests/check.h"

enum { SAMPLES = 5000 };

static int compare(const void *a, const void *b) {
    return (*(const Micros *)a > *(const Micros *)b) - (*(const Micros *)a < *(const Micros *)b);
}

TEST(a_percentile_is_never_too_low_and_at_most_one_percent_too_high) {
    static Timings timings;
    static Micros sorted[SAMPLES];
    Random random;
    random_open(&random, "timings", "test");
    for (size_t i = 0; i < SAMPLES; i++) {
        sorted[i] = random_below(&random, 2U << random_below(&random, 30));
        timings_add(&timings, i, sorted[i]);
    }
    random_close(&random);
    qsort(sorted, SAMPLES, sizeof *sorted, compare);
    for (uint32_t percent = 1; percent <= 100; percent++) {
        Micros exact = sorted[SAMPLES * percent / 100 - 1];
        Micros told = (Micros)(timings_percentile_ms(&timings, percent) * 1000 + 0.5);
        assert_in_range(told, exact, exact + exact / 100);
    }
}

TEST(one_stall_moves_the_raw_percentile_but_not_the_typical_one) {
    static Timings timings;
    assert_true(timings_typical_p99_ms(&timings) == 0);
    for (Micros ms = 0; ms < 5000; ms++)
        timings_add(&timings, ms * 1000, ms >= 2000 && ms < 2100 ? 100000 : 200);
    assert_true(timings_percentile_ms(&timings, 99) >= 100);
    assert_true(timings_typical_p99_ms(&timings) == 0.2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_percentile_is_never_too_low_and_at_most_one_percent_too_high),
        cmocka_unit_test(one_stall_moves_the_raw_percentile_but_not_the_typical_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
