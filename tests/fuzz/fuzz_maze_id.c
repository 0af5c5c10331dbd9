/* The input is a maze ID, tried as it is and with its check repaired. */
#include <stdlib.h>

#include "maze/id.h"
#include "maze/solve.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_CELLS = 150 };

static void check_maze(const MazeSpec *spec) {
    Maze maze;
    maze_build(spec, &maze, NULL);
    uint32_t steps = maze_route_steps(&maze);
    REQUIRE(maze.width == spec->width && maze.height == spec->height);
    REQUIRE(steps > 0 && steps < maze_cells(&maze));
    maze_free(&maze);
}

static void check_id(const char *text) {
    MazeSpec spec, again;
    Problem problem = {0};
    if (!maze_id_parse(text, &spec, &problem)) {
        require_sentence(&problem);
        return;
    }
    REQUIRE_OK(maze_id_parse(maze_id_of(&spec).text, &again, &problem), &problem);
    REQUIRE(spec.generator == again.generator && spec.width == again.width &&
            spec.height == again.height && spec.loops == again.loops && spec.ends == again.ends &&
            strcmp(spec.seed, again.seed) == 0);
    if (spec.width * spec.height <= MOST_CELLS)
        check_maze(&spec);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_string(data, size);
    check_id(text);
    repair_maze_id(text);
    check_id(text);
    free(text);
    return 0;
}
