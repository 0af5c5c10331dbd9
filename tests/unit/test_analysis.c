/* The statistics, against brute force and known values. */
#include <stdio.h>
#include <stdlib.h>

#include "maze/solve.h"
#include "maze/spec.h"
#include "maze/stats.h"
#include "tests/check.h"

enum { MOST_CELLS = 49 };

static Maze open_grid(uint32_t width, uint32_t height) {
    Maze maze;
    maze_init(&maze, width, height);
    for (Cell cell = 0; cell < maze_cells(&maze); cell++)
        for (Sides sides = maze_inner_sides(&maze, cell); sides; sides &= sides - 1)
            maze_open(&maze, cell, sides_first(sides));
    return maze;
}

static MazeStats stats_of_open_grid(uint32_t width, uint32_t height) {
    Maze maze = open_grid(width, height);
    MazeStats stats = maze_stats(&maze, NULL);
    maze_free(&maze);
    return stats;
}

static void assert_counted(RouteCount count, uint64_t expected) {
    assert_int_equal(count.status, COUNT_EXACT);
    assert_int_equal(count.value, expected);
}

/* OEIS A007764, and the central binomial coefficients. */
TEST(open_grids_have_their_known_numbers_of_routes) {
    assert_counted(stats_of_open_grid(2, 2).routes, 2);
    assert_counted(stats_of_open_grid(4, 4).routes, 184);
    assert_counted(stats_of_open_grid(4, 4).shortest_routes, 20);
    assert_counted(stats_of_open_grid(9, 9).routes, UINT64_C(3266598486981642));
}

TEST(a_count_too_large_or_too_hard_says_so) {
    MazeStats large = stats_of_open_grid(34, 34);
    assert_counted(large.shortest_routes, UINT64_C(7219428434016265740));
    assert_int_equal(large.routes.status, COUNT_TOO_HARD);
    assert_int_equal(stats_of_open_grid(35, 34).shortest_routes.status, COUNT_OVERFLOWED);
    assert_counted(stats_of_open_grid(2, 63).routes, UINT64_C(1) << 62);
    assert_int_equal(stats_of_open_grid(2, 64).routes.status, COUNT_OVERFLOWED);

    Maze vast = open_grid(400, 400);
    assert_int_equal(maze_count_routes(&vast).status, COUNT_TOO_HARD);
    maze_free(&vast);
}

static void list_routes(const Maze *maze, Cell cell, uint32_t steps, uint8_t *visited,
                        uint64_t *by_length) {
    if (cell == maze->exit) {
        by_length[steps]++;
        return;
    }
    visited[cell] = 1;
    for (Sides ways = maze_exits_unmarked(maze, cell, visited); ways; ways &= ways - 1)
        list_routes(maze, maze_neighbour(maze, cell, sides_first(ways)), steps + 1, visited,
                    by_length);
    visited[cell] = 0;
}

TEST(routes_between_any_two_cells_match_brute_force) {
    Random random;
    random_open(&random, "routes", "test");
    uint64_t most = 0;
    for (uint32_t round = 0; round < 600; round++) {
        MazeSpec spec = {&GENERATORS[round % GENERATOR_COUNT], 2 + random_below(&random, 6),
                         1 + random_below(&random, 7), random_below(&random, 101)};
        maze_spec_set_seed(&spec, random_token(&random).text);
        Maze maze;
        maze_build(&spec, &maze, NULL);
        for (uint32_t extra = random_below(&random, 8); extra > 0; extra--) {
            Cell cell = random_cell(&random, &maze);
            maze_open(&maze, cell, random_side(&random, maze_inner_sides(&maze, cell)));
        }
        maze.start = random_cell(&random, &maze);
        maze.exit = random_cell(&random, &maze);

        uint8_t visited[MOST_CELLS] = {0};
        uint64_t by_length[MOST_CELLS] = {0}, all = 0;
        list_routes(&maze, maze.start, 0, visited, by_length);
        uint32_t shortest = 0, *to_exit = maze_distances(&maze, maze.exit);
        for (uint32_t steps = MOST_CELLS; steps-- > 0; all += by_length[steps])
            shortest = by_length[steps] ? steps : shortest;

        assert_int_equal(maze_route_steps(&maze), shortest);
        assert_counted(maze_count_shortest_routes(&maze, to_exit), by_length[shortest]);
        assert_counted(maze_count_routes(&maze), all);
        most = all > most ? all : most;
        free(to_exit);
        maze_free(&maze);
    }
    assert_true(most > 1000);
    random_close(&random);
}

/*  S - . - . - .
 *      |       |
 *  . - .   . - E
 *          |
 *  . - . - . - .   */
TEST(a_drawn_maze_has_the_figures_that_one_counts_in_it) {
    static const uint8_t OPENINGS[] = {EAST, EAST | SOUTH, EAST, SOUTH, EAST, 0, EAST | SOUTH,
                                       0,    EAST,         EAST, EAST,  0};
    Maze maze;
    maze_init(&maze, 4, 3);
    maze.exit = 7;
    for (Cell cell = 0; cell < maze_cells(&maze); cell++)
        for (Sides sides = OPENINGS[cell]; sides; sides &= sides - 1)
            maze_open(&maze, cell, sides_first(sides));

    MazeStats stats = maze_stats(&maze, NULL);
    assert_int_equal(stats.route_steps, 4);
    assert_int_equal(stats.dead_ends, 4);
    assert_int_equal(stats.junctions, 2);
    assert_int_equal(stats.loops, 0);
    assert_int_equal(stats.longest_corridor, 5);
    assert_int_equal(stats.decisions, 1);
    assert_int_equal(stats.blind_steps, (4 + 8) / 2);
    assert_int_equal(stats.blind_runs, 0);
    maze_free(&maze);
    assert_int_equal(stats_of_open_grid(2, 2).longest_corridor, 4);
}

/* A loop beyond the exit changes nothing for the solver, but has it simulated. */
TEST(the_simulated_blind_solver_agrees_with_the_formula) {
    Maze tree, maze;
    maze_build(&(MazeSpec){GENERATORS, 12, 12, .seed = "blind"}, &tree, NULL);
    maze_init(&maze, 12, 14);
    memcpy(maze.walls, tree.walls, maze_cells(&tree));
    maze.exit = tree.exit;
    maze_open(&maze, maze_open(&maze, maze.exit, SOUTH), SOUTH);
    for (Cell cell = maze_cells(&tree); cell < maze_cells(&maze); cell++)
        if (maze_x(&maze, cell) < 11)
            maze_open(&maze, cell, EAST);
    maze_open(&maze, maze_cells(&tree), SOUTH);

    MazeStats exact = maze_stats(&tree, NULL), simulated = maze_stats(&maze, NULL);
    assert_true(exact.blind_runs == 0 && simulated.blind_runs > 0);
    assert_true(exact.blind_steps > exact.route_steps + 20);
    assert_in_range(simulated.blind_steps, exact.blind_steps - 4, exact.blind_steps + 4);
    maze_free(&tree);
    maze_free(&maze);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(open_grids_have_their_known_numbers_of_routes),
        cmocka_unit_test(a_count_too_large_or_too_hard_says_so),
        cmocka_unit_test(routes_between_any_two_cells_match_brute_force),
        cmocka_unit_test(a_drawn_maze_has_the_figures_that_one_counts_in_it),
        cmocka_unit_test(the_simulated_blind_solver_agrees_with_the_formula),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
