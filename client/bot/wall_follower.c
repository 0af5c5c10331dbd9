/* Keeps its right hand on the wall, at full pace. */
#include "client/bot/planner.h"

static const uint8_t RIGHT_OF[WEST + 1] = {
    [NORTH] = EAST, [EAST] = SOUTH, [SOUTH] = WEST, [WEST] = NORTH};

Intent wall_follower_next(Planner *planner, const Race *race) {
    Cell here = race->predicted.cell;
    if (planner->heading == NOWHERE)
        return explorer_next_flawless(planner, race);

    Direction way = RIGHT_OF[planner->heading];
    for (int turns = 0; turns < 3 && !(maze_exits(&race->maze, here) & way); turns++)
        way = direction_opposite(RIGHT_OF[way]);

    /* With loops, this wall may never touch the exit. Having gone right round, it lets go. */
    if (planner->walked[here] & way) {
        planner->heading = NOWHERE;
        return explorer_next_flawless(planner, race);
    }
    planner->walked[here] |= (uint8_t)way;
    planner->heading = way;
    return (Intent){way, 0};
}
