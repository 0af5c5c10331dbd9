/* The shortest route at full pace. In fog there is none to know, so it explores. */
#include "client/bot/planner.h"
#include "maze/solve.h"

Intent optimal_next(Planner *planner, const Race *race) {
    if (!race->to_exit)
        return explorer_next_flawless(planner, race);
    return (Intent){maze_way_nearer(&race->maze, race->to_exit, race->predicted.cell), 0};
}
