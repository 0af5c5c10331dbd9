/* Keeps its right hand on the wall, at full pace. */
#include "client/bot/brain.h"

static const uint8_t RIGHT_OF[WEST + 1] = {
    [NORTH] = EAST, [EAST] = SOUTH, [SOUTH] = WEST, [WEST] = NORTH};

Intent wall_follower_next(Brain *brain, const Race *race) {
    Cell here = race->predicted.cell;
    if (brain->heading == NOWHERE)
        return explorer_next_flawless(brain, race);

    Direction way = RIGHT_OF[brain->heading];
    for (int turns = 0; turns < 3 && !(maze_exits(&race->maze, here) & way); turns++)
        way = direction_opposite(RIGHT_OF[way]);

    /* With loops, this wall may never touch the exit. Having gone right round, it lets go. */
    if (brain->walked[here] & way) {
        brain->heading = NOWHERE;
        return explorer_next_flawless(brain, race);
    }
    brain->walked[here] |= (uint8_t)way;
    brain->heading = way;
    return (Intent){way, 0};
}
