/* Spans and times as an organiser writes them. */
#include <stdlib.h>
#include <time.h>

#include "base/duration.h"
#include "event_file/when.h"
#include "tests/check.h"

TEST(a_span_needs_its_units) {
    static const struct {
        const char *text;
        uint32_t seconds;
    } GOOD[] = {{"90s", 90},         {"10 min", 600},       {"1h30m", 5400},
                {"1,5 Hours", 5400}, {"2 days 1s", 172801}, {"+1w", 604800}};
    static const char *const BAD[] = {"",        "90",   "1h30",   "h",     "-5m",         "10ms",
                                      "1 month", "1:30", "1,000s", "4000d", "99999999999s"};
    uint32_t seconds = 0;
    for (size_t i = 0; i < COUNT_OF(GOOD); i++) {
        assert_true(span_parse(GOOD[i].text, &seconds));
        assert_int_equal(seconds, GOOD[i].seconds);
    }
    for (size_t i = 0; i < COUNT_OF(BAD); i++)
        if (span_parse(BAD[i], &seconds))
            fail_msg("'%s' was read as %u s", BAD[i], seconds);
}

TEST(a_printed_span_reads_back_to_within_its_smaller_unit) {
    for (uint32_t seconds = 0, read = 0; seconds < 40 * SECONDS_IN_A_DAY;
         seconds += 1 + seconds / 500) {
        assert_true(span_parse(span_text(seconds).text, &read));
        assert_in_range(seconds - read, 0, seconds < 3600 ? 0 : seconds / 24);
    }
}

enum { NOW = 1893454200 }; /* 2029-12-31 23:30 UTC */

/* What the text gives in UTC, or the problem. Relative times count from the start of 1970. */
static void assert_read_as(const char *text, const char *expected) {
    When when;
    Problem problem;
    if (when_parse(text, NOW, &when, &problem))
        problem_set(&problem, "%s%s%s", date_iso(when_date(&when, 0)).text,
                    when_assumes_zone(&when) ? " in " : "",
                    when_assumes_zone(&when) ? when.zone_text : "");
    assert_mentions(problem.text, expected);
}

static void live_in_central_europe(void) {
    setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1);
    tzset();
}

TEST(one_moment_in_many_spellings) {
    static const char *const SPELLINGS[] = {"2030-01-01T00:30Z",
                                            "2030-01-01 00:30:00.000 UTC",
                                            "2030-01-01 12:30 am GMT",
                                            "2030-01-01 01:30 +01:00",
                                            "2030-01-01, 6am +0530",
                                            "2029-12-31 7:30PM UTC-5",
                                            "2029-12-31 19:30 America/Lima",
                                            "2029-12-31 19:30 america/new_york",
                                            "2029-12-31 19:30 AMERICA/New York",
                                            "2030/01/01 00:30 UTC",
                                            "2030.1.1 00:30 UTC",
                                            "1 January 2030 00:30 UTC",
                                            "01-Jan-2030 00:30Z",
                                            "Tue, 01 Jan 2030 00:30:00 GMT",
                                            "Monday, December 31st, 2029 at 7:30pm -05:00",
                                            "tomorrow 00:30 UTC",
                                            "Today at 01:30 Europe/Paris"};
    live_in_central_europe();
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++)
        assert_read_as(SPELLINGS[i], "2030-01-01T00:30:00Z");
    assert_read_as("2030-01-01 01:30", "2030-01-01T00:30:00Z in CET, UTC+01:00");
    assert_read_as("2030-01-01", "2029-12-31T23:00:00Z in CET");
    assert_read_as("5 March 2030 UTC", "2030-03-05T00:00:00Z");
    assert_read_as("Sept. 5, 2030 6pm UTC", "2030-09-05T18:00:00Z");
    assert_read_as("tomorrow 18:00", "2030-01-02T17:00:00Z in CET");
    assert_read_as("Now", "1970-01-01T00:00:00Z");
    assert_read_as("+2h", "1970-01-01T02:00:00Z");
    assert_read_as("in 90 minutes", "1970-01-01T01:30:00Z");
}

TEST(a_time_that_the_clocks_skip_or_repeat_is_refused) {
    live_in_central_europe();
    assert_read_as("2030-03-31 01:59", "2030-03-31T00:59:00Z");
    assert_read_as("2030-03-31 02:30", "does not exist");
    assert_read_as("2030-03-31 03:00", "2030-03-31T01:00:00Z in CEST, UTC+02:00");
    assert_read_as("2030-10-27 02:30", "comes twice");
    assert_read_as("2030-11-03 01:30 America/New_York", "comes twice");
}

TEST(a_doubtful_time_or_zone_is_refused) {
    static const char *const TIMES[] = {"",
                                        "2h",
                                        "18:00",
                                        "03/05/27 18:00",
                                        "5 March 18:00",
                                        "Monday 2030-01-01 18:00",
                                        "31 April 2030",
                                        "2030-01-01T25:00",
                                        "2030-01-01 18",
                                        "01/02/2030 18:00",
                                        "2030-02-30 18:00",
                                        "2030-01-01 24:00",
                                        "2030-01-01 13pm",
                                        "2030-01-01 18:60"};
    for (size_t i = 0; i < COUNT_OF(TIMES); i++)
        assert_read_as(TIMES[i], "is not a time");
    assert_read_as("03/05/2027", "day and month is ambiguous");
    assert_read_as("2030-01-01 18:00 Europe/P*", "unknown or ambiguous");
    assert_read_as("2030-01-01 18:00 CST", "unknown or ambiguous");
    assert_read_as("2030-01-01 18:00 +15", "unknown or ambiguous");
    assert_read_as("2030-01-01 10:00 - 12:00", "unknown or ambiguous");
    assert_read_as("2030-01-01 18:00 America/Argentina", "unknown or ambiguous");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_span_needs_its_units),
        cmocka_unit_test(a_printed_span_reads_back_to_within_its_smaller_unit),
        cmocka_unit_test(one_moment_in_many_spellings),
        cmocka_unit_test(a_time_that_the_clocks_skip_or_repeat_is_refused),
        cmocka_unit_test(a_doubtful_time_or_zone_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
