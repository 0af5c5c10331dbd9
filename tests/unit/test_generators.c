/* What must hold of every generator, and what sets each apart. */
#include <stdio.h>
#include <stdlib.h>

#include "maze/solve.h"
#include "maze/spec.h"
#include "tests/check.h"

static const uint32_t SIZES[][2] = {{1, 2}, {2, 1},  {1, 9},  {9, 1},   {2, 2},  {3, 2},  {2, 17},
                                    {5, 5}, {13, 7}, {7, 31}, {101, 3}, {1, 67}, {33, 29}};

static Maze build(MazeSpec spec, uint32_t seed) {
    Maze maze;
    snprintf(spec.seed, sizeof spec.seed, "%u", seed);
    maze_build(&spec, &maze, NULL);
    return maze;
}

static const Generator *named(const char *name) {
    Problem problem;
    return generator_named(name, &problem);
}

/* Checks the walls, and that every cell can be reached. Returns the number of passages. */
static uint32_t check_whole(const Maze *maze) {
    uint32_t passages = 0, *distances = maze_distances(maze, 0);
    for (uint32_t y = 0; y < maze->height; y++) {
        for (uint32_t x = 0; x < maze->width; x++) {
            const uint8_t *here = &maze->walls[y * maze->width + x];
            bool east = *here & EAST, south = *here & SOUTH;
            assert_true(*here <= ALL_SIDES);
            assert_true((x > 0 || *here & WEST) && (y > 0 || *here & NORTH));
            assert_int_equal(east, x + 1 == maze->width || here[1] & WEST);
            assert_int_equal(south, y + 1 == maze->height || here[maze->width] & NORTH);
            assert_int_not_equal(distances[y * maze->width + x], UNREACHABLE);
            passages += (uint32_t)!east + !south;
        }
    }
    free(distances);
    return passages;
}

static uint32_t dead_ends(const Maze *maze) {
    uint32_t count = 0;
    for (Cell cell = 0; cell < maze_cells(maze); cell++)
        count += sides_count(maze->walls[cell]) == 3;
    return count;
}

static void for_many_specs(uint32_t seeds, void (*check)(MazeSpec spec, uint32_t seed)) {
    for (size_t generator = 0; generator < GENERATOR_COUNT; generator++)
        for (size_t size = 0; size < COUNT_OF(SIZES); size++)
            for (uint32_t seed = 0; seed < seeds; seed++)
                check((MazeSpec){&GENERATORS[generator], SIZES[size][0], SIZES[size][1]}, seed);
}

static void check_spanning_tree(MazeSpec spec, uint32_t seed) {
    Maze maze = build(spec, seed);
    assert_int_equal(check_whole(&maze), spec.width * spec.height - 1);
    assert_true(maze.start == 0 && maze.exit == spec.width * spec.height - 1);
    maze_free(&maze);
}

TEST(without_loops_a_maze_is_a_spanning_tree) {
    assert_int_equal(GENERATOR_COUNT, 11);
    for_many_specs(25, check_spanning_tree);
}

static void check_loops(MazeSpec spec, uint32_t seed) {
    static const uint32_t SHARES[] = {1, 10, 33, 50, 90, 100};
    Maze tree = build(spec, seed);
    spec.loops = SHARES[seed % COUNT_OF(SHARES)];
    Maze maze = build(spec, seed);
    check_whole(&maze);
    for (Cell cell = 0; cell < maze_cells(&maze); cell++)
        assert_int_equal(maze.walls[cell] & ~tree.walls[cell], 0);

    uint32_t wanted = (dead_ends(&tree) * spec.loops + 50) / 100;
    if (spec.width > 1 && spec.height > 1)
        assert_in_range(dead_ends(&tree) - dead_ends(&maze), wanted, wanted + 1);
    maze_free(&tree);
    maze_free(&maze);
}

TEST(loops_open_their_share_of_dead_ends_in_the_same_maze) {
    for_many_specs(12, check_loops);
}

static void check_ends(MazeSpec spec, uint32_t seed) {
    spec.ends = ENDS_RANDOM;
    Maze maze = build(spec, seed);
    assert_true(maze.start != maze.exit && max_u32(maze.start, maze.exit) < maze_cells(&maze));
    maze_free(&maze);
    if (spec.width * spec.height > 250)
        return;

    spec.ends = ENDS_FARTHEST;
    spec.loops = seed % 3 * 50;
    maze = build(spec, seed);
    uint32_t diameter = 0;
    for (Cell cell = 0; cell < maze_cells(&maze); cell++) {
        uint32_t *distances = maze_distances(&maze, cell);
        diameter = max_u32(diameter, distances[maze_farthest(&maze, distances)]);
        free(distances);
    }
    assert_int_equal(maze_route_steps(&maze), diameter);
    maze_free(&maze);
}

TEST(the_ends_differ_and_the_farthest_pair_is_the_farthest) {
    for_many_specs(6, check_ends);
}

/* Pearson's statistic, over the mazes of 3x3, for the claim that all 192 are equally likely. */
static double chi_square(const Generator *generator, uint32_t *kinds) {
    enum { TREES = 192, EACH = 100 };
    uint32_t counts[1 << 12] = {0};
    for (uint32_t seed = 0; seed < TREES * EACH; seed++) {
        Maze maze = build((MazeSpec){generator, 3, 3}, seed);
        unsigned key = 0;
        for (Cell cell = 1; cell < 9; cell += 2) /* These four touch every inner wall once. */
            for (Sides sides = maze_inner_sides(&maze, cell); sides; sides &= sides - 1)
                key = key << 1 | !(maze.walls[cell] & sides_first(sides));
        counts[key]++;
        maze_free(&maze);
    }
    double sum = 0;
    *kinds = 0;
    for (size_t key = 0; key < COUNT_OF(counts); key++) {
        double gap = (double)counts[key] - EACH;
        *kinds += counts[key] > 0;
        sum += counts[key] ? gap * gap / EACH : 0;
    }
    return sum;
}

/* With 191 degrees of freedom, 136 and 257 are the 0.1% tails. Kruskal's also makes all 192, with a
 * slight bias, so it shows that the test can fail. */
TEST(wilsons_is_uniform) {
    uint32_t kinds;
    assert_in_range(chi_square(named("wilson"), &kinds), 136, 257);
    assert_int_equal(kinds, 192);
    assert_true(chi_square(named("kruskal"), &kinds) > 257);
    assert_int_equal(kinds, 192);
}

TEST(each_algorithm_has_its_known_share_of_dead_ends) {
    static const struct {
        const char *name;
        uint32_t per_10000;
    } KNOWN[] = {
        {"backtracker", 1000}, {"hunt-and-kill", 940}, {"division", 2420},
        {"binary-tree", 2500}, {"sidewinder", 2770},   {"eller", 2900},
        {"wilson", 2930},      {"kruskal", 3060},      {"prim", 3560},
    };
    enum { SEEDS = 10, TOLERANCE = 80 };
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++) {
        uint32_t total = 0;
        for (uint32_t seed = 0; seed < SEEDS; seed++) {
            Maze maze = build((MazeSpec){named(KNOWN[i].name), 100, 100}, seed);
            total += dead_ends(&maze);
            maze_free(&maze);
        }
        assert_in_range(total / SEEDS, KNOWN[i].per_10000 - TOLERANCE,
                        KNOWN[i].per_10000 + TOLERANCE);
    }
}

/* How far the most and the fewest dead ends in a 10x10 block lie apart. */
static uint32_t texture_spread(const char *name) {
    Maze maze = build((MazeSpec){named(name), 100, 100}, 1);
    uint32_t blocks[100] = {0}, least = 100, most = 0;
    for (Cell cell = 0; cell < maze_cells(&maze); cell++)
        blocks[cell / 1000 * 10 + cell % 100 / 10] += sides_count(maze.walls[cell]) == 3;
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        least = min_u32(least, blocks[i]);
        most = max_u32(most, blocks[i]);
    }
    maze_free(&maze);
    return most - least;
}

TEST(mixed_varies_from_place_to_place_more_than_any_other) {
    for (size_t i = 0; i < GENERATOR_COUNT; i++)
        if (&GENERATORS[i] != named("mixed"))
            assert_true(texture_spread(GENERATORS[i].name) < texture_spread("mixed"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_loops_a_maze_is_a_spanning_tree),
        cmocka_unit_test(loops_open_their_share_of_dead_ends_in_the_same_maze),
        cmocka_unit_test(the_ends_differ_and_the_farthest_pair_is_the_farthest),
        cmocka_unit_test(wilsons_is_uniform),
        cmocka_unit_test(each_algorithm_has_its_known_share_of_dead_ends),
        cmocka_unit_test(mixed_varies_from_place_to_place_more_than_any_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
