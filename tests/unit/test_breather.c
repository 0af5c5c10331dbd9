/* When the server pauses between turns of its loop. */
#include "server/io/breather.h"
#include "tests/check.h"

static const uint64_t MS = 1000000, WORK_NS = 100000;

typedef struct {
    Breather breather;
    uint64_t now, moves;
} Loop;

/* Returns how many turns a second of such moves took. */
static uint64_t run_a_second(Loop *loop, uint64_t moves, uint64_t work_ns) {
    uint64_t began = loop->now, before = loop->moves, turns = 0;
    for (; loop->now < began + 1000 * MS; turns++) {
        loop->now += work_ns;
        loop->moves = before + moves * (loop->now - began) / (1000 * MS);
        loop->now += breather_pause_ns(&loop->breather, loop->moves, loop->now);
    }
    return turns;
}

TEST(only_a_busy_server_pauses_and_then_turns_once_a_millisecond) {
    Loop loop = {.now = 5000 * MS};
    assert_int_equal(run_a_second(&loop, 1000, WORK_NS), 10000);
    run_a_second(&loop, 10000, WORK_NS);
    assert_int_equal(run_a_second(&loop, 10000, WORK_NS), 1000);
    run_a_second(&loop, 0, WORK_NS);
    assert_int_equal(run_a_second(&loop, 0, WORK_NS), 10000);
}

TEST(a_server_that_has_no_time_to_spare_never_pauses) {
    Loop loop = {.now = 5000 * MS};
    assert_int_equal(run_a_second(&loop, 50000, 2 * MS), 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_busy_server_pauses_and_then_turns_once_a_millisecond),
        cmocka_unit_test(a_server_that_has_no_time_to_spare_never_pauses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
