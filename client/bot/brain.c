#include "client/bot/brain.h"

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

bool character_named(Character *character, const char *strategy, const char *skill,
                     Problem *problem) {
    int chosen = TEXT_CHOOSE("strategy", strategy ? strategy : "explorer", STRATEGIES, problem);
    int level = chosen < 0 ? -1 : TEXT_CHOOSE("skill", skill ? skill : "medium", SKILLS, problem);
    if (level >= 0)
        *character = (Character){&STRATEGIES[chosen], &SKILLS[level]};
    return level >= 0;
}

const char *character_bot_name(Character character) {
    return character.strategy->bot_name ? character.strategy->bot_name : character.skill->bot_name;
}

void brain_init(Brain *brain, Character character, const char *seed) {
    *brain = (Brain){.character = character};
    random_open(&brain->random, seed, "bot");
}

static void forget_maze(Brain *brain) {
    free(brain->visits);
    free(brain->walked);
    flood_free(&brain->flood);
}

void brain_free(Brain *brain) {
    forget_maze(brain);
    random_close(&brain->random);
}

void brain_prepare(Brain *brain, const Maze *maze) {
    forget_maze(brain);
    brain->visits = mem_array(maze_cells(maze), 1);
    brain->walked = mem_array(maze_cells(maze), 1);
    flood_init(&brain->flood, maze);
    brain->heading = SOUTH;
}

Intent brain_next(void *self, const Race *race) {
    Brain *brain = self;
    return brain->character.strategy->next(brain, race);
}
