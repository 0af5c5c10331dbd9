/* Choosing the one length of route that all of an event's mazes have. */
#include <stdio.h>

#include "base/memory.h"
#include "event/plan.h"
#include "maze/search.h"
#include "maze/solve.h"

enum {
    SAMPLE_CELLS = 3 * 1000 * 1000,
    FEWEST_SAMPLES = 24,
    MOST_SAMPLES = 1000,
    MOST_CELLS_FOR_A_HIT = 10 * 1000 * 1000, /* a second or two of searching before an attempt */
};

static int compare_lengths(const void *a, const void *b) {
    return compare_u32(*(const uint32_t *)a, *(const uint32_t *)b);
}

static uint32_t sample_route(MazeSpec spec, uint32_t number) {
    Maze maze;
    snprintf(spec.seed, sizeof spec.seed, "par-%u", number);
    maze_build(&spec, &maze, NULL);
    uint32_t steps = maze_route_steps(&maze);
    maze_free(&maze);
    return steps;
}

bool recipe_choose_par(MazeRecipe *recipe, Problem *problem) {
    if (recipe->preset)
        return true;
    const MazeSpec *spec = &recipe->spec;
    uint32_t cost = maze_spec_cost(spec), lengths[MOST_SAMPLES], kept = 0;
    uint32_t samples = min_u32(MOST_SAMPLES, max_u32(FEWEST_SAMPLES, SAMPLE_CELLS / cost));
    for (uint32_t i = 0; i < samples; i++) {
        lengths[kept] = sample_route(*spec, i);
        kept += recipe->route_max == 0 ||
                (lengths[kept] >= recipe->route_min && lengths[kept] <= recipe->route_max);
    }
    if (kept == 0)
        return problem_set(problem,
                           "none of %u such mazes had a route of %u-%u steps: widen the "
                           "route, or leave it out",
                           samples, recipe->route_min, recipe->route_max);
    qsort(lengths, kept, sizeof lengths[0], compare_lengths);

    /* The middle half of the sample shows how widely the lengths are spread. A route between
     * corners can have only every second length. */
    uint32_t low = kept / 4, high = kept - 1 - low;
    uint64_t values = (lengths[high] - lengths[low]) / (spec->ends == ENDS_CORNERS ? 2 : 1) + 1;
    if (values * samples * cost / (high - low + 1) > MOST_CELLS_FOR_A_HIT)
        return problem_set(problem, "fresh mazes of equal par would take too long to find at this "
                                    "size: choose a smaller one or a preset, or same-maze = yes");
    recipe->route_min = recipe->route_max = lengths[kept / 2];
    return true;
}
