/* A maze ID gives the same maze for ever. If this fails, the code is wrong, never the fixture.
 * Each line of the fixture is an ID, the start and exit cells, and the SHA-256 of the walls. */
#include <stdio.h>

#include "maze/id.h"
#include "tests/check.h"

TEST(every_released_id_gives_its_maze) {
    FILE *file = fopen(GOLDEN_DIR "/mazes-v1.txt", "r");
    assert_non_null(file);
    uint32_t generators_seen = 0;
    for (char line[200]; fgets(line, sizeof line, file);) {
        char id[sizeof line], made[sizeof line];
        snprintf(id, sizeof id, "%.*s", (int)strcspn(line, " "), line);
        MazeSpec spec;
        Problem problem;
        assert_true(maze_id_parse(id, &spec, &problem));
        generators_seen |= 1U << (spec.generator - GENERATORS);

        Maze maze;
        uint8_t digest[DIGEST_BYTES];
        maze_build(&spec, &maze, NULL);
        sha256(maze.walls, maze_cells(&maze), digest);
        char *end =
            made + sprintf(made, "%s %u %u ", maze_id_of(&spec).text, maze.start, maze.exit);
        for (size_t i = 0; i < sizeof digest; i++)
            end += sprintf(end, "%02x", digest[i]);
        sprintf(end, "\n");
        assert_string_equal(made, line);
        maze_free(&maze);
    }
    fclose(file);
    assert_int_equal(generators_seen, (1U << GENERATOR_COUNT) - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_released_id_gives_its_maze)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
