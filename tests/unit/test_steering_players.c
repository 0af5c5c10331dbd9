/* Simulated players steer along the shortest route of many mazes. A player knows the route and sees
 * where the racer is, and knows nothing else of the steering. docs/performance.md has the table
 * that this prints. */
#include <stdio.h>

#include "base/memory.h"
#include "client/core/steering.h"
#include "maze/search.h"
#include "maze/solve.h"
#include "tests/check.h"

enum { MAZES = 1000, PACE = 80, LONGEST_ROUTE = 512 };

/* Each key is pressed this long after the racer reaches its cell. Below zero is early. */
typedef struct {
    const char *name;
    int earliest_ms, latest_ms;
} Timing;

static const Timing TIMINGS[] = {
    {"3 cells early to 0.5 s late", -3 * PACE, 500},
    {"0 to 3 cells early", -3 * PACE, 0},
    {"1 cell early", -PACE, -PACE},
    {"2 cells early", -2 * PACE, -2 * PACE},
    {"3 cells early", -3 * PACE, -3 * PACE},
    {"0.5 s late", 500, 500},
};

typedef struct {
    const char *name;
    bool presses_at_bends;
    bool starts_afresh; /* in each maze, as if the program had just been started */
    int least_percent;
} Player;

static const Player PLAYERS[] = {
    {"junctions", false, true, 99},
    /* Until a key shows the habit, a key that fits both a bend and a junction is for the junction.
     */
    {"bends too, first race", true, true, 40},
    {"bends too, race after race", true, false, 99},
};

/* A key is pressed `delay_ms` after the racer has taken `steps` steps, but never out of order. */
typedef struct {
    Direction key;
    size_t steps;
    uint32_t delay_ms;
} Press;

typedef struct {
    Direction route[LONGEST_ROUTE];
    size_t length;
    Press presses[LONGEST_ROUTE];
    size_t count;
} Plan;

static Plan plan_race(const Maze *maze, const Player *player, const Timing *timing,
                      Random *random) {
    Plan plan = {0};
    uint32_t *to_exit = maze_distances(maze, maze->exit);
    for (Cell cell = maze->start; cell != maze->exit; plan.length++) {
        size_t at = plan.length;
        Direction way = plan.route[at] = maze_way_nearer(maze, to_exit, cell);
        if (at == 0 || sides_count(maze_exits(maze, cell)) > 2 ||
            (player->presses_at_bends && way != plan.route[at - 1])) {
            uint32_t spread = (uint32_t)(timing->latest_ms - timing->earliest_ms);
            int after_ms = timing->earliest_ms + (int)random_below(random, spread + 1);
            for (; after_ms < 0 && at > 0; at--)
                after_ms += PACE;
            plan.presses[plan.count++] = (Press){way, at, after_ms < 0 ? 0 : (uint32_t)after_ms};
        }
        cell = maze_neighbour(maze, cell, way);
    }
    free(to_exit);
    return plan;
}

static Millis moment_of(const Press *press, const Race *race) {
    if (press->steps > race->unconfirmed_count)
        return NEVER;
    return (press->steps ? race->unconfirmed[press->steps - 1].stamp : 0) + press->delay_ms;
}

/* One step off the route is a failure, and so is waiting for a key that has been pressed. */
static bool takes_the_route(const Maze *maze, const Plan *plan, Steering *steering) {
    Race race = {.active = true, .racer_count = 1, .maze = *maze, .predicted.cell = maze->start};
    race.rules = (Rules){.step_ms = PACE, .time_limit_ms = 600000};
    race.trail = mem_array(maze_cells(maze), 1);
    size_t pressed = 0, right = 0;
    for (Millis now = 0; now != NEVER && right == race.unconfirmed_count;) {
        Millis step_at = race_advance(&race, &(StepSource){steering_next, steering}, now);
        while (right < race.unconfirmed_count &&
               race.unconfirmed[right].direction == plan->route[right])
            right++;
        Millis press_at = pressed < plan->count ? moment_of(&plan->presses[pressed], &race) : NEVER;
        if (press_at <= now)
            steering_press(steering, &race, plan->presses[pressed++].key, (uint32_t)now);
        else
            now = earliest(step_at, press_at);
    }
    race.maze = (Maze){0};
    race_free(&race);
    return right == plan->length;
}

static Maze make_maze(size_t number) {
    char seed[24];
    snprintf(seed, sizeof seed, "steering-%zu", number);
    MazeOptions options = {.preset = PRESETS[number % PRESET_COUNT].name, .seed = seed};
    MazeSearch search = {maze_recipe_default(&options)};
    assert_true(maze_recipe_apply(&search.recipe, &options, &OFFLINE_SIZES, &search.problem));
    while (search.status == SEARCH_GOING)
        maze_search_a_little(&search, NULL);
    assert_int_equal(search.status, SEARCH_FOUND);
    return search.maze;
}

static int count_successes(const Maze *mazes, const Player *player, const Timing *timing) {
    Random random;
    random_open(&random, "steering", "presses");
    Steering steering = {CONTROLS_RUN};
    int successes = 0;
    for (const Maze *maze = mazes; maze < mazes + MAZES; maze++) {
        if (player->starts_afresh)
            steering = (Steering){CONTROLS_RUN};
        steering_reset(&steering);
        Plan plan = plan_race(maze, player, timing, &random);
        successes += takes_the_route(maze, &plan, &steering);
    }
    random_close(&random);
    return successes;
}

TEST(players_take_the_route_that_they_mean) {
    static Maze mazes[MAZES];
    for (size_t i = 0; i < MAZES; i++)
        mazes[i] = make_maze(i);
    int too_few = 0;
    for (const Player *player = PLAYERS; player < PLAYERS + COUNT_OF(PLAYERS); player++) {
        for (const Timing *timing = TIMINGS; timing < TIMINGS + COUNT_OF(TIMINGS); timing++) {
            int successes = count_successes(mazes, player, timing);
            print_message("%-28s %-28s %4d of %d\n", player->name, timing->name, successes, MAZES);
            too_few += successes * 100 < player->least_percent * MAZES;
        }
    }
    for (size_t i = 0; i < MAZES; i++)
        maze_free(&mazes[i]);
    assert_int_equal(too_few, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(players_take_the_route_that_they_mean)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
