#include "client/bot/planner.h"

#include "base/memory.h"
#include "base/text.h"

static const Strategy STRATEGIES[] = {
    {"optimal", "Oracle", optimal_next},
    {"explorer", NULL, explorer_next},
    {"wall-follower", "Hugger", wall_follower_next},
};

static const Skill SKILLS[] = {
    {"easy", "Rookie", 2, 330, 700, 1500, 30},
    {"medium", "Scout", 5, 190, 350, 800, 12},
    {"hard", "Ace", 14, 125, 150, 400, 3},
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

Intent planner_next(void *self, const Race *race) {
    Planner *planner = self;
    return planner->profile.strategy->next(planner, race);
}
