/* Some generators favour one corner, so their mazes are easier to solve from one end.
 * This prints the table in docs/reference/mazes.md, and keeps that shortcut out of the presets. */
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "game/setup.h"
#include "maze/solve.h"
#include "tests/sim/seeds.h"

/* A bias of 1 is none. Chance moves it by about 0.05 in a sample of the usual size. */
static const double MOST_FAIR_BIAS = 1.2;
enum { USUAL_MAZES = 400, LARGE_CELLS = 1000 };

/* Walks until it finds `goal`, and backs out of each dead end. Of the ways not yet tried, it takes
 * one of `liked` if it can. */
static uint32_t steps_to_find(const Maze *maze, Cell from, Cell goal, Sides liked, Random *random) {
    uint8_t *way_back = mem_array(maze_cells(maze), 1);
    uint32_t steps = 0;
    way_back[from] = ALL_SIDES;
    for (Cell cell = from; cell != goal; steps++) {
        Sides untried = maze_exits_unmarked(maze, cell, way_back);
        Direction way = untried ? random_side(random, untried & liked ? untried & liked : untried)
                                : (Direction)way_back[cell];
        cell = maze_neighbour(maze, cell, way);
        if (untried)
            way_back[cell] = (uint8_t)direction_opposite(way);
    }
    free(way_back);
    return steps;
}

/* Draws mazes as a server does, and compares the walk from the start with the walk from the exit.
 */
static bool is_biased(const char *name, SettingsPatch patch) {
    uint32_t mazes = seeds_wanted(USUAL_MAZES);
    enum { WALKS = 4 };
    Settings settings;
    Problem problem;
    Random random;
    double route = 0, forward = 0, backward = 0;
    assert_true(settings_create(&settings, &patch, &problem));
    random_open(&random, name, "bias");
    for (uint32_t i = 0; i < mazes; i++) {
        Setup setup;
        (settings.daily ? setup_begin_for : setup_begin_fresh)(&setup, &settings,
                                                               random_token(&random));
        while (setup.search.status == SEARCH_GOING)
            setup_continue(&setup, NULL);
        const Maze *maze = &setup.search.maze;
        route += maze_route_steps(maze);
        for (int walk = 0; walk < WALKS; walk++) {
            forward += steps_to_find(maze, maze->start, maze->exit, SOUTH | EAST, &random);
            backward += steps_to_find(maze, maze->exit, maze->start, NORTH | WEST, &random);
        }
        setup_free(&setup);
    }
    random_close(&random);
    printf("| `%s` | %.0f | %.0f | %.0f | %.2f |\n", name, route / mazes, forward / mazes / WALKS,
           backward / mazes / WALKS, forward / backward);
    return forward > MOST_FAIR_BIAS * backward || backward > MOST_FAIR_BIAS * forward;
}

static bool favours_a_corner(const char *algorithm) {
    return strstr("hunt-and-kill eller sidewinder binary-tree", algorithm) != NULL;
}

TEST(only_four_generators_favour_a_corner_and_mixed_is_not_one) {
    for (const Generator *at = GENERATORS; at < GENERATORS + GENERATOR_COUNT; at++) {
        MazeOptions maze = {.algorithm = at->name, .width = some(30), .height = some(20)};
        assert_int_equal(is_biased(at->name, (SettingsPatch){.maze = maze}),
                         favours_a_corner(at->name));
    }
}

TEST(no_ranked_preset_is_much_easier_from_one_end) {
    for (const Preset *at = PRESETS; at < PRESETS + PRESET_COUNT; at++) {
        MazeOptions maze = {.preset = at->name};
        /* The search for a large maze's route, or for a choice of routes, takes minutes. Only a
         * long run makes it. */
        if ((at->width * at->height > LARGE_CELLS || at->choices) && seeds_wanted(0) == 0)
            maze = (MazeOptions){.algorithm = at->algorithm,
                                 .width = some(at->width),
                                 .height = some(at->height),
                                 .loops = some(at->loops)};
        assert_false(favours_a_corner(at->algorithm));
        assert_false(is_biased(at->name, (SettingsPatch){.maze = maze}));
    }
    assert_false(is_biased("daily", (SettingsPatch){.mode = "solo", .daily = some(true)}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_four_generators_favour_a_corner_and_mixed_is_not_one),
        cmocka_unit_test(no_ranked_preset_is_much_easier_from_one_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
