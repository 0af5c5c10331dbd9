/* One racer of the load in a long corridor, against a fake clock. */
#include "base/memory.h"
#include "client/bench/load_racer.h"
#include "maze/solve.h"
#include "tests/check.h"

enum { LENGTH = 200, PACE = 100, GO = 5000 };

static const LoadPlan PLAN = {.step_ms = PACE, .batch = 1};
static LoadReport report;
static LoadRacer racer;
static Race race;

static void begin(void) {
    report = (LoadReport){0};
    race = (Race){
        .active = true,
        .racer_count = 1,
        .began_at = GO,
        .rules = {.step_ms = PACE, .time_limit_ms = 2 * LENGTH * PACE},
        .trail = mem_array(LENGTH, 1),
    };
    maze_init(&race.maze, LENGTH, 1);
    for (Cell cell = 0; cell + 1 < LENGTH; cell++)
        maze_open(&race.maze, cell, EAST);
    race.maze.exit = LENGTH - 1;
    race.to_exit = maze_distances(&race.maze, race.maze.exit);
    racer = (LoadRacer){&PLAN, &report};
    profile_named(&racer.planner.profile, "optimal", NULL, &(Problem){""});
    load_racer_begin(&racer, &race);
}

static void tick(Millis now) {
    StepSource step_source = load_racer_step_source(&racer);
    race_advance(&race, &step_source, now);
    race_next_move(&race, &(Move){0});
    load_racer_note_steps(&racer, &race, now * 1000);
}

/* Runs on time with no answer until `steps` are due, and then has all answered. */
static void run_through_stall(uint32_t steps, Reveal reveal) {
    for (uint32_t step = 0; step <= steps; step++)
        tick(GO + step * PACE);
    assert_true(racer.taken < steps);
    State state = {
        .seq = racer.sent, .cell = some(racer.sent), .reveals = &reveal, .reveals_count = 1};
    assert_true(race_take_state(&race, &state));
    tick(GO + steps * PACE);
    assert_int_equal(racer.taken, steps);
}

static void end_with_lateness(int worst_ms) {
    assert_in_range((int)timings_percentile_ms(&report.lateness, 100), worst_ms, worst_ms + 1);
    race_free(&race);
}

TEST(waiting_for_a_stalled_server_is_not_the_loads_lateness) {
    begin();
    run_through_stall(LOAD_STEPS_KEPT + 20, (Reveal){0, race.maze.walls[0]});
    end_with_lateness(0);
}

TEST(nor_is_waiting_at_the_edge_of_the_fog) {
    begin();
    Reveal edge = {3, race.maze.walls[3]};
    race.maze.walls[edge.cell] = WALLS_UNSEEN;
    run_through_stall(10, edge);
    end_with_lateness(0);
}

TEST(but_a_late_timer_is) {
    begin();
    tick(GO + PACE + 30);
    end_with_lateness(30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waiting_for_a_stalled_server_is_not_the_loads_lateness),
        cmocka_unit_test(nor_is_waiting_at_the_edge_of_the_fog),
        cmocka_unit_test(but_a_late_timer_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
