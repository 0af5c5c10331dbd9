#include "maze/search.h"

#include <stdio.h>

#include "maze/solve.h"

enum { CELL_BUDGET = 20 * 1000 * 1000, MIN_TRIES = 4, MAX_TRIES = 20000 };

uint32_t maze_search_limit(const MazeSpec *spec) {
    return max_u32(MIN_TRIES, min_u32(MAX_TRIES, CELL_BUDGET / (spec->width * spec->height)));
}

/* The first try is the seed itself. The slash makes the others tokens, which hide it. */
static MazeSpec candidate(const MazeSpec *given, uint32_t try) {
    MazeSpec spec = *given;
    if (try > 0) {
        char text[SEED_MAX_LENGTH + 16];
        snprintf(text, sizeof text, "%s/%u", given->seed, try);
        maze_spec_set_seed(&spec, text);
    }
    return spec;
}

bool maze_search(const MazeRecipe *recipe, MazeSpec *found, Maze *maze, const Progress *progress,
                 Problem *problem) {
    if (recipe->route_max == 0) {
        *found = recipe->spec;
        maze_build(found, maze, progress);
        return true;
    }

    uint32_t limit = maze_search_limit(&recipe->spec), shortest = UINT32_MAX, longest = 0;
    for (uint32_t try = 0; try < limit; try++) {
        progress_report(progress, "Searching", try, limit);
        *found = candidate(&recipe->spec, try);
        maze_build(found, maze, NULL);
        uint32_t steps = maze_route_steps(maze);
        if (steps >= recipe->route_min && steps <= recipe->route_max)
            return true;
        shortest = min_u32(shortest, steps);
        longest = max_u32(longest, steps);
        maze_free(maze);
    }
    return problem_set(problem,
                       "a route of %u-%u steps could not be met: the %u mazes tried had routes of "
                       "%u to %u steps. Widen the range, or change the size or algorithm",
                       recipe->route_min, recipe->route_max, limit, shortest, longest);
}
