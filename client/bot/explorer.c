/* Searches depth first as a person does: glance down each branch, skip those that plainly end, and
 * prefer the one that leads toward the exit. */
#include <string.h>

#include "client/bot/planner.h"
#include "maze/carver.h"

#define DEAD_END UINT32_MAX
enum { EXIT_NOT_SEEN = 1 << 16 };

static const Skill FLAWLESS = {.lookahead = MAX_FOG, .corridor_time = 100};

/* In fog it keeps to what a racer at FAIR_PING_MS has been sent by now, so that it plays the same
 * at any ping up to that. */
static uint32_t sight(const Skill *skill, const Rules *rules) {
    if (rules->fog == 0)
        return skill->lookahead;
    uint32_t in_flight = rules_steps_in_flight(rules->step_ms);
    return min_u32(skill->lookahead, rules->fog - min_u32(rules->fog, in_flight));
}

/* Lower is better: the steps to the exit if it shows, else how near the branch's open end gets. */
static uint32_t promise_of(Planner *planner, const Maze *maze, Cell branch, uint32_t depth) {
    Flood *flood = &planner->flood;
    flood_run(flood, maze, branch, depth, planner->visits);
    if (flood_reached(flood, maze->exit))
        return flood_distance(flood, maze->exit);

    uint32_t best = DEAD_END;
    for (uint32_t i = 0; i < flood->count; i++) {
        Cell cell = flood->cells[i];
        if (flood_distance(flood, cell) == depth || !maze_is_seen(maze, cell))
            best = min_u32(best, EXIT_NOT_SEEN + maze_manhattan(maze, cell, maze->exit));
    }
    return best;
}

/* NOWHERE when every branch from here ends. */
static Direction choose_branch(Planner *planner, const Skill *skill, const Race *race) {
    const Maze *maze = &race->maze;
    Cell here = race->predicted.cell;
    Sides fresh = maze_exits_unmarked(maze, here, planner->visits);
    Direction best = NOWHERE;
    uint32_t best_promise = DEAD_END;
    for (Sides left = fresh; left; left &= left - 1) {
        Cell branch = maze_neighbour(maze, here, sides_first(left));
        uint32_t promise = promise_of(planner, maze, branch, sight(skill, &race->rules));
        if (promise < best_promise) {
            best = sides_first(left);
            best_promise = promise;
        }
    }
    bool errs =
        sides_count(fresh) > 1 && random_below(&planner->random, 100) < skill->error_percent;
    return errs ? random_side(&planner->random, fresh) : best;
}

static uint32_t time_to_decide(Planner *planner, const Skill *skill, const Race *race) {
    uint32_t hundredths = skill->corridor_time;
    if (sides_count(maze_exits(&race->maze, race->predicted.cell)) > 2 ||
        race->predicted.stamp == 0)
        hundredths +=
            skill->shortest_pause +
            random_below(&planner->random, skill->longest_pause - skill->shortest_pause + 1);
    return race->rules.step_ms * hundredths / 100;
}

static Intent explore(Planner *planner, const Skill *skill, const Race *race) {
    const Maze *maze = &race->maze;
    Cell here = race->predicted.cell;
    planner->visits[here] |= VISITED;

    Direction way = choose_branch(planner, skill, race);
    if (way == NOWHERE && planner->visits[here] == VISITED) {
        /* Nothing left and no way back: a refused step has put it off its own trail. */
        memset(planner->visits, 0, maze_cells(maze));
        planner->visits[here] = VISITED;
        way = choose_branch(planner, skill, race);
    }
    if (way == NOWHERE)
        way = (Direction)(planner->visits[here] & ALL_SIDES);
    else
        planner->visits[maze_neighbour(maze, here, way)] =
            (uint8_t)(VISITED | direction_opposite(way));
    return (Intent){way, race->predicted.stamp + time_to_decide(planner, skill, race)};
}

Intent explorer_next(Planner *planner, const Race *race) {
    return explore(planner, planner->profile.skill, race);
}

Intent explorer_next_flawless(Planner *planner, const Race *race) {
    return explore(planner, &FLAWLESS, race);
}
