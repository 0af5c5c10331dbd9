#include "maze/spec.h"

#include <assert.h>
#include <string.h>

#include "base/text.h"
#include "maze/ends.h"
#include "maze/loops.h"

const char *const ENDS_NAMES[ENDS_COUNT] = {"corners", "random", "farthest"};

bool seed_is_plain(const char *text) {
    size_t length =
        strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    return length > 0 && length <= SEED_MAX_LENGTH && text[length] == '\0';
}

void maze_spec_set_seed(MazeSpec *spec, const char *text) {
    if (seed_is_plain(text))
        text_copy(spec->seed, sizeof spec->seed, text);
    else
        text_copy(spec->seed, sizeof spec->seed, token_from_text(text).text);
}

/* Each stage has a stream of its own, so changing one leaves the others as they were. */
void maze_build(const MazeSpec *spec, Maze *maze, const Progress *progress) {
    assert(seed_is_plain(spec->seed));
    maze_init(maze, spec->width, spec->height);

    Random random;
    random_open(&random, spec->seed, "layout");
    carve_maze(spec->generator->carve, maze, &random, progress);
    random_close(&random);

    if (spec->loops > 0) {
        progress_report(progress, "Opening loops", 0, 0);
        random_open(&random, spec->seed, "loops");
        maze_open_loops(maze, spec->loops, &random);
        random_close(&random);
    }
    if (spec->ends != ENDS_CORNERS) {
        progress_report(progress, "Placing the ends", 0, 0);
        random_open(&random, spec->seed, "ends");
        if (spec->ends == ENDS_RANDOM)
            maze_place_random_ends(maze, &random);
        else
            maze_place_farthest_ends(maze, spec->loops == 0, &random);
        random_close(&random);
    }
}
