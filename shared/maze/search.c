#include "maze/search.h"

#include <stdio.h>

#include "maze/choices.h"
#include "maze/solve.h"
#include "maze/stats.h"

enum {
    CELL_BUDGET = 20 * 1000 * 1000,
    CELLS_AT_A_TIME = 50 * 1000,
    FARTHEST_IN_LOOPS_COST = 10,
    MIN_TRIES = 4,
    MAX_TRIES = 20000,
};

uint32_t maze_spec_cost(const MazeSpec *spec) {
    bool many_sweeps = spec->ends == ENDS_FARTHEST && spec->loops > 0;
    return spec->width * spec->height * (many_sweeps ? FARTHEST_IN_LOOPS_COST : 1);
}

/* The first try uses the seed itself. The others have a slash, so they are hashed to tokens, which
 * do not give the seed away. */
static MazeSpec candidate(const MazeSpec *given, uint32_t try) {
    MazeSpec spec = *given;
    if (try > 0) {
        char text[SEED_MAX_LENGTH + 16];
        snprintf(text, sizeof text, "%s/%u", given->seed, try);
        maze_spec_set_seed(&spec, text);
    }
    return spec;
}

static bool has_decisions(const Maze *maze, const Band *band) {
    uint32_t decisions = maze_count_decisions(maze);
    return decisions >= band->min && decisions <= band->max;
}

static bool has_wanted_route(MazeSearch *search) {
    uint32_t steps = maze_route_steps(&search->maze);
    search->shortest = search->tries == 1 ? steps : min_u32(search->shortest, steps);
    search->longest = max_u32(search->longest, steps);
    const Preset *preset = search->recipe.preset;
    return steps >= search->recipe.route_min && steps <= search->recipe.route_max &&
           (!search->recipe.decisions || has_decisions(&search->maze, search->recipe.decisions)) &&
           (!preset || !preset->choices || maze_count_choices(&search->maze) >= preset->choices);
}

static SearchStatus try_next_seed(MazeSearch *search, const Progress *progress) {
    const MazeRecipe *recipe = &search->recipe;
    uint32_t limit =
        max_u32(MIN_TRIES, min_u32(MAX_TRIES, CELL_BUDGET / maze_spec_cost(&recipe->spec)));
    bool any_route = recipe->route_max == 0;
    if (!any_route)
        progress_report(progress, "Searching", search->tries, limit);
    search->spec = candidate(&recipe->spec, search->tries++);
    maze_build(&search->spec, &search->maze, any_route || limit == MIN_TRIES ? progress : NULL);
    if (any_route || has_wanted_route(search))
        return SEARCH_FOUND;

    maze_free(&search->maze);
    if (search->tries < limit)
        return SEARCH_GOING;
    problem_set(
        &search->problem,
        "a route of %u-%u steps could not be met: the %u mazes tried had routes of %u to %u "
        "steps. Widen the range, or change the size or algorithm",
        recipe->route_min, recipe->route_max, limit, search->shortest, search->longest);
    return SEARCH_FAILED;
}

void maze_search_a_little(MazeSearch *search, const Progress *progress) {
    for (uint32_t spent = 0; search->status == SEARCH_GOING && spent < CELLS_AT_A_TIME;
         spent += maze_spec_cost(&search->recipe.spec))
        search->status = try_next_seed(search, progress);
}
