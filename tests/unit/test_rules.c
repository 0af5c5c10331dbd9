/* The rules at their edges, on one corridor:  start, middle, exit  above a walled-off row. */
#include "game/game.h"
#include "tests/check.h"

static const Rules RULES = {.step_ms = 80, .lag_allowance_ms = 400, .time_limit_ms = 60000};
static Game game;

static int start_game(void **state) {
    (void)state;
    Maze maze;
    Problem problem;
    maze_init(&maze, 3, 2);
    maze.exit = maze_open(&maze, maze_open(&maze, 0, EAST), EAST);
    game_init(&game, mode_named("race", &problem), &RULES, &maze, &(Quest){0}, 4);
    return 0;
}

static int free_game(void **state) {
    (void)state;
    game_free(&game);
    return 0;
}

static Verdict step(uint32_t racer, uint32_t direction, uint32_t stamp, uint32_t elapsed_ms) {
    return game_apply(&game, &(Input){INPUT_STEP, elapsed_ms, racer, {direction, stamp}});
}

static uint32_t finish(uint32_t racer, uint32_t stamp, uint32_t elapsed_ms) {
    assert_int_equal(step(racer, EAST, 80, elapsed_ms), STEP_ACCEPTED);
    assert_int_equal(step(racer, EAST, stamp, elapsed_ms), STEP_ACCEPTED);
    return game.racers[racer].time_ms;
}

TEST(a_refused_step_names_its_cause_and_changes_nothing) {
    assert_int_equal(step(0, SOUTH, 80, 80), STEP_INTO_WALL);
    assert_int_equal(step(0, NORTH, 80, 80), STEP_OFF_GRID);
    assert_int_equal(step(0, EAST | SOUTH, 80, 80), STEP_BAD_DIRECTION);
    assert_int_equal(step(0, NOWHERE, 80, 80), STEP_BAD_DIRECTION);
    assert_int_equal(step(0, EAST, 79, 80), STEP_TOO_FAST);
    assert_int_equal(step(0, EAST, UINT32_MAX, 80), STEP_AHEAD_OF_CLOCK);
    assert_memory_equal(&game.racers[0], &game.racers[1], sizeof(Racer));
}

TEST(a_clock_may_drift_a_little) {
    assert_int_equal(step(0, EAST, 50076, 50000), STEP_AHEAD_OF_CLOCK);
    assert_int_equal(step(0, EAST, 50075, 50000), STEP_ACCEPTED);
    assert_int_equal(step(0, WEST, 50154, 59000), STEP_TOO_FAST);
}

TEST(the_time_is_the_stamp_unless_the_finish_comes_too_late) {
    assert_int_equal(game.par_ms, 160);
    assert_int_equal(finish(0, 160, 150), 160);
    assert_int_equal(finish(1, 160, 560), 160);
    assert_int_equal(finish(2, 160, 561), 161);
    assert_int_equal(step(0, WEST, 900, 900), STEP_NOT_RACING);
}

TEST(the_limit_binds_the_stamp_and_the_arrival) {
    assert_int_equal(finish(0, 60000, 60400), 60000);
    assert_int_equal(step(1, EAST, 60001, 60001), STEP_PAST_LIMIT);
    assert_int_equal(step(1, EAST, 80, 60401), STEP_PAST_LIMIT);
}

TEST(equal_times_share_a_place_and_the_next_is_skipped) {
    finish(2, 300, 300);
    finish(0, 301, 301);
    finish(1, 300, 650);
    assert_false(game_is_over(&game));
    game_apply(&game, &(Input){INPUT_FORFEIT, .racer = 3});
    assert_true(game_is_over(&game));

    static const uint32_t PLACES[] = {3, 1, 1, 0}, POINTS[] = {2, 4, 4, 0};
    for (uint32_t i = 0; i < game.racer_count; i++) {
        assert_int_equal(game_place(&game, i), PLACES[i]);
        assert_int_equal(game_points(&game, i), POINTS[i]);
    }
}

TEST(a_finish_outlasts_leaving_and_cancelling) {
    finish(0, 160, 160);
    assert_int_equal(step(1, EAST, 80, 160), STEP_ACCEPTED);
    game_apply(&game, &(Input){INPUT_LEAVE, .racer = 0});
    assert_int_equal(game_points(&game, 0), 4);
    game_apply(&game, &(Input){INPUT_CANCEL});
    assert_int_equal(step(1, EAST, 160, 170), STEP_NOT_RACING);
    assert_int_equal(game_points(&game, 0), 4);
    assert_int_equal(game.racers[1].status, RACER_CANCELLED);
}

#define IN_A_GAME(test) cmocka_unit_test_setup_teardown(test, start_game, free_game)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_GAME(a_refused_step_names_its_cause_and_changes_nothing),
        IN_A_GAME(a_clock_may_drift_a_little),
        IN_A_GAME(the_time_is_the_stamp_unless_the_finish_comes_too_late),
        IN_A_GAME(the_limit_binds_the_stamp_and_the_arrival),
        IN_A_GAME(equal_times_share_a_place_and_the_next_is_skipped),
        IN_A_GAME(a_finish_outlasts_leaving_and_cancelling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
