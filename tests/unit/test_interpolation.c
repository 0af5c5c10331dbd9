/* A rival at full pace, whose steps arrive unevenly, against a fake clock. */
#include <stdio.h>

#include "base/random.h"
#include "client/core/interpolation.h"
#include "tests/check.h"

enum { WIDTH = 5, HEIGHT = 201, STEPS = 1000, PACE = 100, YOU = 0, RIVAL = 1, GO = 5000 };

static Race race;
static Interpolation interpolation;
static Cell route[STEPS + 1];

/* One winding corridor, so that cells side by side are often far apart. */
static void begin(void) {
    race_free(&race);
    race = (Race){.active = true, .racer_count = 2, .you = YOU, .rules.step_ms = PACE};
    maze_init(&race.maze, WIDTH, HEIGHT);
    for (int step = 0; step < STEPS; step++) {
        Direction along = step / WIDTH % 2 ? WEST : EAST;
        route[step + 1] =
            maze_open(&race.maze, route[step], step % WIDTH == WIDTH - 1 ? SOUTH : along);
    }
    interpolation = (Interpolation){0};
    interpolation_advance(&interpolation, &race, GO);
}

typedef struct {
    const char *name;
    uint32_t update_ms; /* between our own moves, whose answers bring the news */
    uint32_t jitter_ms;
    uint32_t batch; /* steps that the rival sends at once */
} Network;

typedef struct {
    uint32_t known_jumps; /* updates with more than one step */
    uint32_t mean_delay_ms, most_delay_ms;
    uint32_t least_gap_ms, most_gap_ms; /* between steps shown */
} Outcome;

static void plan_arrivals(Network network, Millis arrivals[STEPS + 1]) {
    Random random;
    random_open(&random, network.name, "arrivals");
    Millis at_server = 0, update = GO + PACE / 2, answered = 0, heard = 0;
    for (uint32_t step = 1; step <= STEPS; step++) {
        if ((step - 1) % network.batch == 0)
            at_server = GO + (step + network.batch - 1) * PACE +
                        random_below(&random, network.jitter_ms + 1);
        while (answered < at_server) {
            update += network.update_ms;
            answered = update + random_below(&random, network.jitter_ms + 1);
            Millis arrival = answered + random_below(&random, network.jitter_ms + 1);
            heard = arrival > heard ? arrival : heard;
        }
        arrivals[step] = heard;
    }
    random_close(&random);
}

/* Draws a frame at each update and whenever the glide asks, as the terminal does. Every frame must
 * show the same cell as the last or the next along the corridor, and one that is known. */
static Outcome play(Network network) {
    Millis arrivals[STEPS + 1], due = NEVER, stepped_at = 0, total_delay = 0;
    Outcome outcome = {.least_gap_ms = UINT32_MAX};
    begin();
    plan_arrivals(network, arrivals);
    for (uint32_t known = 0, shown = 0; shown < STEPS;) {
        Millis now = earliest(due, known < STEPS ? arrivals[known + 1] : NEVER);
        assert_true(now != NEVER);
        uint32_t before = known;
        while (known < STEPS && arrivals[known + 1] <= now)
            known++;
        outcome.known_jumps += known > before + 1;
        race.cells[RIVAL] = route[known];
        due = interpolation_advance(&interpolation, &race, now);
        assert_true(due > now);
        if (interpolation.cells[RIVAL] == route[shown])
            continue;
        assert_true(++shown <= known);
        assert_int_equal(interpolation.cells[RIVAL], route[shown]);
        total_delay += now - arrivals[shown];
        outcome.most_delay_ms = max_u32(outcome.most_delay_ms, millis_since(arrivals[shown], now));
        if (shown > 1) {
            outcome.least_gap_ms = min_u32(outcome.least_gap_ms, millis_since(stepped_at, now));
            outcome.most_gap_ms = max_u32(outcome.most_gap_ms, millis_since(stepped_at, now));
        }
        stepped_at = now;
    }
    assert_true(due == NEVER);
    outcome.mean_delay_ms = (uint32_t)(total_delay / STEPS);
    printf("%s: %u jumps smoothed; delay %u ms on average and %u at most; gaps of %u to %u ms\n",
           network.name, outcome.known_jumps, outcome.mean_delay_ms, outcome.most_delay_ms,
           outcome.least_gap_ms, outcome.most_gap_ms);
    return outcome;
}

TEST(steps_on_time_show_at_once) {
    assert_int_equal(play((Network){"steady", PACE, 0, 1}).most_delay_ms, 0);
    assert_int_equal(play((Network){"10 ms of jitter", PACE, 10, 1}).most_delay_ms, 0);
}

TEST(uneven_news_is_evened_out_within_a_step_or_so) {
    const Network networks[] = {
        {"30 ms of jitter", PACE, 30, 1},
        {"60 ms of jitter", PACE, 60, 1},
        {"beating clocks", PACE + 3, 10, 1},
    };
    for (size_t i = 0; i < COUNT_OF(networks); i++) {
        Outcome outcome = play(networks[i]);
        assert_in_range(outcome.mean_delay_ms, 0, PACE / 2);
        assert_in_range(outcome.most_delay_ms, 0, 2 * PACE);
        assert_in_range(outcome.least_gap_ms, PACE * 7 / 10, PACE);
        assert_true(i == 0 || outcome.known_jumps > 0);
    }
}

TEST(steps_that_come_four_at_a_time_are_spread_out) {
    Outcome outcome = play((Network){"four at a time", PACE, 10, 4});
    assert_in_range(outcome.most_delay_ms, 0, 3 * PACE);
    assert_in_range(outcome.least_gap_ms, PACE * 7 / 10, PACE);
    assert_in_range(outcome.most_gap_ms, PACE, 2 * PACE);
}

TEST(a_racer_far_behind_hurries) {
    begin();
    race.cells[RIVAL] = route[INTERPOLATION_MAX_STEPS];
    assert_int_equal(interpolation_advance(&interpolation, &race, GO), GO + PACE / 2);
    assert_int_equal(interpolation.cells[RIVAL], route[1]);
}

static void assert_snaps(uint32_t racer, Cell cell) {
    race.cells[racer] = cell;
    assert_true(interpolation_advance(&interpolation, &race, GO) == NEVER);
    assert_int_equal(interpolation.cells[racer], cell);
}

TEST(racers_are_put_in_place_where_walking_would_mislead) {
    begin();
    assert_snaps(YOU, route[3]);
    assert_snaps(RIVAL, route[INTERPOLATION_MAX_STEPS + 1]); /* It is just behind the wall. */
    assert_snaps(RIVAL, NO_CELL);
    assert_snaps(RIVAL, route[2]);

    race.maze.walls[route[3]] = WALLS_UNSEEN;
    assert_snaps(RIVAL, route[5]);

    interpolation = (Interpolation){0};
    assert_snaps(RIVAL, route[2]);

    race.standings[RIVAL].status = RACER_FINISHED;
    assert_snaps(RIVAL, route[0]);

    begin();
    race.over = true;
    assert_snaps(RIVAL, route[3]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_on_time_show_at_once),
        cmocka_unit_test(uneven_news_is_evened_out_within_a_step_or_so),
        cmocka_unit_test(steps_that_come_four_at_a_time_are_spread_out),
        cmocka_unit_test(a_racer_far_behind_hurries),
        cmocka_unit_test(racers_are_put_in_place_where_walking_would_mislead),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    race_free(&race);
    return failures;
}
