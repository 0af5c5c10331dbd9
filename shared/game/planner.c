#include "game/planner.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "game/settings.h"
#include "maze/carver.h"
#include "maze/solve.h"

#define DEAD_END UINT32_MAX
enum { VISITED = 16, EXIT_NOT_SEEN = 1 << 16 };

static const Skill FLAWLESS = {.lookahead = MAX_FOG, .corridor_time = 100};

/* In fog a bot uses only what a racer at FAIR_PING_MS has been sent by now, so that it plays the
 * same at any ping up to that. */
static uint32_t sight(const Skill *skill, const Rules *rules) {
    if (rules->fog == 0)
        return skill->lookahead;
    uint32_t in_flight = rules_steps_in_flight(rules->step_ms);
    return min_u32(skill->lookahead, rules->fog - min_u32(rules->fog, in_flight));
}

/* A lower score is better. It is the steps to the exit if that is in sight, and otherwise how near
 * to the exit the branch's open end comes. */
static uint32_t score_branch(Planner *planner, const Maze *maze, Cell branch, uint32_t depth) {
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

/* Returns NOWHERE when every branch from here ends. */
static Direction choose_branch(Planner *planner, const Skill *skill, const Outlook *outlook) {
    const Maze *maze = outlook->maze;
    Cell here = outlook->racer->cell;
    Sides fresh = maze_exits_unmarked(maze, here, planner->visits);
    Direction best = NOWHERE;
    uint32_t best_score = DEAD_END;
    for (Sides left = fresh; left; left &= left - 1) {
        Cell branch = maze_neighbour(maze, here, sides_first(left));
        uint32_t score = score_branch(planner, maze, branch, sight(skill, outlook->rules));
        if (score < best_score) {
            best = sides_first(left);
            best_score = score;
        }
    }
    bool errs =
        sides_count(fresh) > 1 && random_below(&planner->random, 100) < skill->error_percent;
    return errs ? random_side(&planner->random, fresh) : best;
}

static uint32_t time_to_decide(Planner *planner, const Skill *skill, const Outlook *outlook) {
    uint32_t hundredths = skill->corridor_time;
    if (sides_count(maze_exits(outlook->maze, outlook->racer->cell)) > 2 ||
        outlook->racer->stamp == 0)
        hundredths +=
            skill->shortest_pause +
            random_below(&planner->random, skill->longest_pause - skill->shortest_pause + 1);
    return outlook->rules->step_ms * hundredths / 100;
}

static Intent explore(Planner *planner, const Skill *skill, const Outlook *outlook) {
    const Maze *maze = outlook->maze;
    Cell here = outlook->racer->cell;
    planner->visits[here] |= VISITED;

    Direction way = choose_branch(planner, skill, outlook);
    if (way == NOWHERE && planner->visits[here] == VISITED) {
        /* With no branch left and no way back, a refused step has put the bot off its trail. */
        memset(planner->visits, 0, maze_cells(maze));
        planner->visits[here] = VISITED;
        way = choose_branch(planner, skill, outlook);
    }
    if (way == NOWHERE)
        way = (Direction)(planner->visits[here] & ALL_SIDES);
    else
        planner->visits[maze_neighbour(maze, here, way)] =
            (uint8_t)(VISITED | direction_opposite(way));
    return (Intent){way, outlook->racer->stamp + time_to_decide(planner, skill, outlook)};
}

/* The explorer searches depth first, as a person does. It glances down each branch, skips those
 * that plainly end, and prefers the one that leads toward the exit. */
static Intent explorer_next(Planner *planner, const Outlook *outlook) {
    return explore(planner, planner->profile.skill, outlook);
}

/* Takes the shortest route at full pace. In fog that route is unknown, so it explores. */
static Intent optimal_next(Planner *planner, const Outlook *outlook) {
    if (!outlook->to_exit)
        return explore(planner, &FLAWLESS, outlook);
    return (Intent){maze_way_nearer(outlook->maze, outlook->to_exit, outlook->racer->cell), 0};
}

static const uint8_t RIGHT_OF[WEST + 1] = {
    [NORTH] = EAST, [EAST] = SOUTH, [SOUTH] = WEST, [WEST] = NORTH};

/* Keeps its right hand on the wall, at full pace. */
static Intent wall_follower_next(Planner *planner, const Outlook *outlook) {
    Cell here = outlook->racer->cell;
    if (planner->heading == NOWHERE)
        return explore(planner, &FLAWLESS, outlook);

    Direction way = RIGHT_OF[planner->heading];
    for (int turns = 0; turns < 3 && !(maze_exits(outlook->maze, here) & way); turns++)
        way = direction_opposite(RIGHT_OF[way]);

    /* With loops, this wall may never touch the exit. After a full circuit, the bot explores. */
    if (planner->walked[here] & way) {
        planner->heading = NOWHERE;
        return explore(planner, &FLAWLESS, outlook);
    }
    planner->walked[here] |= (uint8_t)way;
    planner->heading = way;
    return (Intent){way, 0};
}

enum { OPTIMAL, EXPLORING };
static const Strategy STRATEGIES[] = {
    [OPTIMAL] = {"optimal", "Oracle", optimal_next},
    [EXPLORING] = {"explorer", NULL, explorer_next},
    {"wall-follower", "Hugger", wall_follower_next},
};

static const Skill SKILLS[] = {
    {"easy", "Rookie", 2, 330, 700, 1500, 30, 52000},
    {"medium", "Scout", 5, 190, 350, 800, 12, 20500},
    {"hard", "Ace", 14, 125, 150, 400, 3, 8600},
    {"expert", "Champ", 24, 110, 80, 220, 2, 6000},
};

bool profile_named(BotProfile *profile, const char *strategy, const char *skill, Problem *problem) {
    int chosen = TEXT_CHOOSE("strategy", strategy ? strategy : "explorer", STRATEGIES, problem);
    int level = chosen < 0 ? -1 : TEXT_CHOOSE("skill", skill ? skill : "medium", SKILLS, problem);
    if (level >= 0)
        *profile = (BotProfile){&STRATEGIES[chosen], &SKILLS[level]};
    return level >= 0;
}

const char *profile_bot_name(BotProfile profile) {
    return profile.strategy->bot_name ? profile.strategy->bot_name : profile.skill->bot_name;
}

BotLevel profile_level(BotProfile profile) {
    if (profile.strategy == &STRATEGIES[EXPLORING])
        return (BotLevel)(LEVEL_EASY + (profile.skill - SKILLS));
    return profile.strategy == &STRATEGIES[OPTIMAL] ? LEVEL_OPTIMAL : LEVEL_NONE;
}

BotProfile profile_of_level(BotLevel level) {
    return (BotProfile){&STRATEGIES[EXPLORING], &SKILLS[level - LEVEL_EASY]};
}

BotLevel level_near(uint32_t time_ms) {
    size_t skill = 0;
    while (skill + 1 < COUNT_OF(SKILLS) &&
           (uint64_t)time_ms * time_ms <
               (uint64_t)SKILLS[skill].usual_ms * SKILLS[skill + 1].usual_ms)
        skill++;
    return (BotLevel)(LEVEL_EASY + skill);
}

void planner_init(Planner *planner, BotProfile profile, const char *seed) {
    *planner = (Planner){.profile = profile};
    random_open(&planner->random, seed, "bot");
}

static void forget_maze(Planner *planner) {
    free(planner->visits);
    free(planner->walked);
    flood_free(&planner->flood);
}

void planner_free(Planner *planner) {
    forget_maze(planner);
    random_close(&planner->random);
}

void planner_prepare(Planner *planner, const Maze *maze) {
    forget_maze(planner);
    planner->visits = mem_array(maze_cells(maze), 1);
    planner->walked = mem_array(maze_cells(maze), 1);
    flood_init(&planner->flood, maze);
    planner->heading = SOUTH;
}

Intent planner_next(Planner *planner, const Outlook *outlook) {
    return planner->profile.strategy->next(planner, outlook);
}
