/* Keys against a fake clock, through the real prediction, in mazes made of drawn paths. */
#include <ctype.h>
#include <jansson.h>

#include "base/memory.h"
#include "client/core/steering.h"
#include "tests/check.h"

enum { WIDTH = 60, HEIGHT = 12, START = 6 * WIDTH + 10, PACE = 80, AT_REST_MS = 8000 };

static Race race;
static Steering steering;
static uint32_t now;

static Direction direction_of(char letter) {
    return letter == 'N' ? NORTH : letter == 'S' ? SOUTH : letter == 'E' ? EAST : WEST;
}

/* `paths` are ways from the start, parted by spaces. */
static void begin(Controls controls, const char *paths) {
    race_free(&race);
    race = (Race){.active = true, .racer_count = 1, .predicted.cell = START};
    race.rules = (Rules){.step_ms = PACE, .time_limit_ms = 60000};
    maze_init(&race.maze, WIDTH, HEIGHT);
    race.trail = mem_array(maze_cells(&race.maze), 1);
    for (Cell cell = START; *paths; paths++)
        cell = *paths == ' ' ? START : maze_open(&race.maze, cell, direction_of(*paths));
    steering = (Steering){.controls = controls};
    now = 0;
}

/* A long way east with a side passage at every cell. */
static void begin_comb(Controls controls) {
    begin(controls, "");
    for (Cell cell = START; maze_x(&race.maze, cell) < WIDTH - 1; cell++) {
        maze_open(&race.maze, cell, EAST);
        maze_open(&race.maze, cell, SOUTH);
    }
}

static void pass(uint32_t milliseconds) {
    now += milliseconds;
    race_advance(&race, &(StepSource){steering_next, &steering}, now);
}

static void press(uint32_t after_ms, Direction key) {
    pass(after_ms);
    steering_press(&steering, &race, key, now);
    pass(0);
}

static void repeat(Direction key, uint32_t gap_ms, uint32_t until_ms) {
    while (now + gap_ms <= until_ms)
        press(gap_ms, key);
}

static void hold(Direction key, uint32_t delay_ms, uint32_t gap_ms, uint32_t until_ms) {
    press(0, key);
    press(delay_ms, key);
    repeat(key, gap_ms, until_ms);
}

/* All the steps, once the racer has come to rest. */
static const char *walked(void) {
    static const char LETTERS[] = {[NORTH] = 'N', [SOUTH] = 'S', [EAST] = 'E', [WEST] = 'W'};
    static char steps[256];
    pass(AT_REST_MS);
    for (size_t i = 0; i < race.unconfirmed_count; i++)
        steps[i] = LETTERS[race.unconfirmed[i].direction];
    steps[race.unconfirmed_count] = '\0';
    return steps;
}

static void assert_at_full_pace(size_t first_step, size_t last_step) {
    assert_true(race.unconfirmed_count > last_step);
    assert_int_equal(race.unconfirmed[last_step].stamp - race.unconfirmed[first_step].stamp,
                     (last_step - first_step) * PACE);
}

static void begin_drawn(const json_t *rows) {
    begin(CONTROLS_RUN, "");
    for (uint32_t y = 0; 2 * y + 1 < json_array_size(rows); y++) {
        const char *row = json_string_value(json_array_get(rows, 2 * y + 1));
        const char *below = json_string_value(json_array_get(rows, 2 * y + 2));
        for (size_t x = 0; 2 * x + 1 < strlen(row); x++) {
            Cell cell = maze_cell(&race.maze, (uint32_t)x, y);
            if (row[2 * x + 1] == 'S')
                race.predicted.cell = race.maze.start = cell;
            if (row[2 * x + 2] != '#')
                maze_open(&race.maze, cell, EAST);
            if (below[2 * x + 1] != '#')
                maze_open(&race.maze, cell, SOUTH);
        }
    }
}

static bool passes(const json_t *sample) {
    begin_drawn(json_object_get(sample, "maze"));
    size_t index;
    json_t *key;
    json_array_foreach(json_object_get(sample, "keys"), index, key) {
        const char *name = json_string_value(json_array_get(key, 1));
        press((uint32_t)json_integer_value(json_array_get(key, 0)) - now,
              direction_of((char)toupper(name[0])));
    }
    json_t *cells = json_array();
    Cell cell = race.maze.start;
    for (const char *step = walked(); *step; step++) {
        cell = maze_neighbour(&race.maze, cell, direction_of(*step));
        json_array_append_new(
            cells, json_pack("[ii]", maze_x(&race.maze, cell), maze_y(&race.maze, cell)));
    }
    bool same = json_equal(cells, json_object_get(sample, "cells"));
    json_decref(cells);
    if (!same)
        print_error("%s: went %s\n", json_string_value(json_object_get(sample, "name")), walked());
    return same;
}

TEST(the_cases_that_clients_share) {
    json_t *file = json_load_file(GOLDEN_DIR "/../samples/steering.json", 0, NULL), *sample;
    assert_int_equal(json_integer_value(json_object_get(file, "step_ms")), PACE);
    size_t index, failures = 0;
    json_array_foreach(json_object_get(file, "cases"), index, sample) {
        failures += !passes(sample);
    }
    json_decref(file);
    assert_true(index > 0);
    assert_int_equal(failures, 0);
}

TEST(a_waiting_turn_is_shown_at_its_junction_until_it_is_taken) {
    begin(CONTROLS_RUN, "EESEEE EESES");
    press(0, EAST);
    press(170, EAST);
    Turns turns = steering_turns(&steering, &race);
    assert_int_equal(turns.count, 1);
    assert_int_equal(turns.turns[0].cell, START + WIDTH + 3);
    assert_int_equal(turns.turns[0].direction, EAST);
    assert_string_equal(walked(), "EESEEE");
    assert_int_equal(steering_turns(&steering, &race).count, 0);
}

TEST(a_key_waits_for_a_junction_that_is_still_in_fog) {
    begin(CONTROLS_RUN, "EEEEEE EEEESS");
    uint8_t walls = race.maze.walls[START + 4];
    race.maze.walls[START + 4] = WALLS_UNSEEN;
    press(0, EAST);
    press(100, SOUTH);
    pass(100);
    race.maze.walls[START + 4] = walls;
    assert_string_equal(walked(), "EEEESS");
}

TEST(keys_steer_from_where_the_server_has_put_the_racer) {
    begin(CONTROLS_RUN, "EEEEEE EEEES EN");
    press(0, EAST);
    press(100, EAST);
    press(100, SOUTH);
    race.predicted.cell = START + 1;
    press(1000, NORTH);
    assert_string_equal(walked(), "EEN");
}

TEST(a_key_runs_round_bends_to_the_next_junction) {
    begin(CONTROLS_RUN, "EESSEEE EESSEN");
    press(0, EAST);
    assert_string_equal(walked(), "EESSE");
    assert_at_full_pace(0, 4);
}

TEST(a_key_at_a_wall_does_nothing_then_or_later) {
    begin(CONTROLS_RUN, "EEE EEN");
    press(100, NORTH);
    press(100, EAST);
    assert_string_equal(walked(), "EE");
}

TEST(an_early_turn_waits_for_its_junction_and_costs_no_time) {
    begin(CONTROLS_RUN, "EEEEE EEEENN");
    press(0, EAST);
    press(100, NORTH);
    assert_string_equal(walked(), "EEEENN");
    assert_at_full_pace(0, 5);
}

TEST(a_turn_that_its_junction_lacks_is_forgotten) {
    begin(CONTROLS_RUN, "EEEEE EES EEEEN");
    press(0, EAST);
    press(100, NORTH);
    press(1000, EAST);
    assert_string_equal(walked(), "EEEE");
}

TEST(a_key_for_a_bend_is_not_used_again_at_the_junction) {
    begin(CONTROLS_RUN, "EEESEEE EEESEES");
    press(0, EAST);
    press(100, SOUTH);
    assert_string_equal(walked(), "EEESEE");
}

TEST(a_queued_turn_can_be_changed) {
    begin(CONTROLS_RUN, "EEEEN EEEES");
    press(0, EAST);
    press(100, NORTH);
    press(100, SOUTH);
    assert_string_equal(walked(), "EEEES");
}

TEST(two_keys_within_one_step_both_apply_in_order) {
    for (Controls controls = 0; controls < CONTROLS_COUNT; controls++) {
        begin(controls, "EE ENN ENW");
        press(100, EAST);
        press(10, NORTH);
        press(0, WEST);
        assert_string_equal(walked(), "ENW");
        assert_at_full_pace(0, 2);
    }
}

TEST(the_opposite_key_turns_back_at_once) {
    begin(CONTROLS_RUN, "EEEEEEEE");
    press(0, EAST);
    press(250, WEST);
    assert_string_equal(walked(), "EEEWWW");
}

TEST(the_opposite_key_turns_back_after_a_double_tap) {
    begin(CONTROLS_RUN, "EEEEEEEE");
    press(0, EAST);
    press(130, EAST);
    press(120, WEST);
    assert_string_equal(walked(), "EEEWWW");
}

TEST(the_opposite_key_twice_turns_back_despite_a_queued_turn) {
    begin(CONTROLS_RUN, "EEEEEEEEEEEE EEEEEEEEEEENN EEEEEEEEEEENW");
    press(0, EAST);
    press(100, NORTH);
    press(100, WEST);
    press(130, WEST);
    assert_string_equal(walked(), "EEEEWWWW");
}

TEST(taps_turn_back_where_the_corridor_has_doubled_back) {
    begin(CONTROLS_RUN, "ESWWWWWWWWW");
    press(0, EAST);
    press(250, EAST); /* This one could be a held key's first repeat. */
    press(240, EAST);
    assert_string_equal(walked(), "ESWWWWEEEENW");
}

static const uint32_t REPEAT_GAPS[] = {15, 33, 90, 110, 200};

TEST(a_held_key_never_turns_back_where_the_corridor_doubles_back) {
    for (size_t i = 0; i < COUNT_OF(REPEAT_GAPS); i++) {
        begin(CONTROLS_RUN, "ESWWWWWWWWWW");
        hold(EAST, 300, REPEAT_GAPS[i], 2000);
        assert_string_equal(walked(), "ESWWWWWWWWWW");
    }
}

TEST(a_held_key_runs_at_the_pace_whatever_the_repeat_rate) {
    for (size_t i = 0; i < COUNT_OF(REPEAT_GAPS); i++) {
        begin_comb(CONTROLS_RUN);
        hold(EAST, 400, REPEAT_GAPS[i], 3000);
        assert_at_full_pace(6, 26);
    }
}

TEST(a_held_key_steps_at_the_pace_at_any_usual_repeat_rate) {
    for (size_t i = 0; REPEAT_GAPS[i] <= 110; i++) {
        begin_comb(CONTROLS_STEP);
        hold(EAST, 400, REPEAT_GAPS[i], 3000);
        assert_at_full_pace(6, 26);
    }
}

TEST(repeats_do_not_pile_up_after_a_release) {
    for (Controls controls = 0; controls < CONTROLS_COUNT; controls++) {
        for (size_t i = 0; REPEAT_GAPS[i] <= 110; i++) {
            begin_comb(controls);
            hold(EAST, 400, REPEAT_GAPS[i], 2000);
            size_t at_release = race.unconfirmed_count;
            assert_in_range(strlen(walked()), at_release, at_release + 2);
        }
    }
}

TEST(a_tap_during_a_hold_is_the_very_next_step) {
    for (Controls controls = 0; controls < CONTROLS_COUNT; controls++) {
        for (uint32_t until = 1500; until < 1500 + PACE; until += 15) {
            begin_comb(controls);
            hold(EAST, 400, 15, until);
            size_t before = race.unconfirmed_count;
            press(0, SOUTH);
            assert_string_equal(walked() + before, "S");
        }
    }
}

TEST(even_tapping_is_one_step_a_tap) {
    for (uint32_t gap = 85; gap < 300; gap += 10) {
        begin_comb(CONTROLS_STEP);
        repeat(EAST, gap, 8 * gap);
        assert_string_equal(walked(), "EEEEEEEE");
    }
}

TEST(a_new_race_forgets_the_keys_of_the_last) {
    begin_comb(CONTROLS_STEP);
    press(0, EAST);
    steering_reset(&steering);
    assert_string_equal(walked(), "");
    assert_int_equal(steering.controls, CONTROLS_STEP);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cases_that_clients_share),
        cmocka_unit_test(a_waiting_turn_is_shown_at_its_junction_until_it_is_taken),
        cmocka_unit_test(a_key_waits_for_a_junction_that_is_still_in_fog),
        cmocka_unit_test(keys_steer_from_where_the_server_has_put_the_racer),
        cmocka_unit_test(a_key_runs_round_bends_to_the_next_junction),
        cmocka_unit_test(a_key_at_a_wall_does_nothing_then_or_later),
        cmocka_unit_test(an_early_turn_waits_for_its_junction_and_costs_no_time),
        cmocka_unit_test(a_turn_that_its_junction_lacks_is_forgotten),
        cmocka_unit_test(a_key_for_a_bend_is_not_used_again_at_the_junction),
        cmocka_unit_test(a_queued_turn_can_be_changed),
        cmocka_unit_test(two_keys_within_one_step_both_apply_in_order),
        cmocka_unit_test(the_opposite_key_turns_back_at_once),
        cmocka_unit_test(the_opposite_key_turns_back_after_a_double_tap),
        cmocka_unit_test(the_opposite_key_twice_turns_back_despite_a_queued_turn),
        cmocka_unit_test(taps_turn_back_where_the_corridor_has_doubled_back),
        cmocka_unit_test(a_held_key_never_turns_back_where_the_corridor_doubles_back),
        cmocka_unit_test(a_held_key_runs_at_the_pace_whatever_the_repeat_rate),
        cmocka_unit_test(a_held_key_steps_at_the_pace_at_any_usual_repeat_rate),
        cmocka_unit_test(repeats_do_not_pile_up_after_a_release),
        cmocka_unit_test(a_tap_during_a_hold_is_the_very_next_step),
        cmocka_unit_test(even_tapping_is_one_step_a_tap),
        cmocka_unit_test(a_new_race_forgets_the_keys_of_the_last),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    race_free(&race);
    return failures;
}
