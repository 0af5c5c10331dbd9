/* How a bot chooses its steps. Clients' bots and the server's use the same planner. */
#pragma once

#include "base/problem.h"
#include "base/random.h"
#include "game/rules.h"
#include "maze/flood.h"

typedef struct Planner Planner;

/* What a bot goes by. In fog, it reads no wall that it could not have seen. */
typedef struct {
    const Maze *maze;
    const Rules *rules;
    const Racer *racer;
    const uint32_t *to_exit; /* each cell's distance; NULL in fog */
} Outlook;

/* An explorer's limits. Times are in hundredths of the pace. */
typedef struct {
    const char *name;
    const char *bot_name;
    uint32_t lookahead; /* steps down each branch, where the fog allows */
    uint32_t corridor_time;
    uint32_t shortest_pause, longest_pause; /* at a junction */
    uint32_t error_percent;                 /* of choices made blindly */
    uint32_t usual_ms;                      /* its median time in the preset `normal` */
} Skill;

typedef struct {
    const char *name;
    const char *bot_name; /* NULL where the skill names the bot */
    Intent (*next)(Planner *planner, const Outlook *outlook);
} Strategy;

typedef struct {
    const Strategy *strategy;
    const Skill *skill;
} BotProfile;

/* How hard a bot is to beat. The levels from easy to expert are the explorer's skills. */
typedef enum {
    LEVEL_NONE,
    LEVEL_EASY,
    LEVEL_MEDIUM,
    LEVEL_HARD,
    LEVEL_EXPERT,
    LEVEL_OPTIMAL
} BotLevel;

struct Planner {
    BotProfile profile;
    Random random;
    uint8_t *visits; /* for each cell: 0, or VISITED with the way back */
    uint8_t *walked; /* for each cell, the sides it was left by */
    Flood flood;
    Direction heading;
};

/* Either name may be NULL, for `explorer` or `medium`. */
bool profile_named(BotProfile *profile, const char *strategy, const char *skill, Problem *problem);
const char *profile_bot_name(BotProfile profile);

/* The wall follower's level is LEVEL_NONE, since it wins only by luck. */
BotLevel profile_level(BotProfile profile);

/* Returns the explorer of a level from easy to expert. */
BotProfile profile_of_level(BotLevel level);

/* Returns the explorer's level whose time in the preset `normal` is nearest to this. */
BotLevel level_near(uint32_t time_ms);

/* The same seed gives the same play on the same maze. Pair with planner_free. */
void planner_init(Planner *planner, BotProfile profile, const char *seed);
void planner_free(Planner *planner);

/* Call before each new race. */
void planner_prepare(Planner *planner, const Maze *maze);

/* The step that it gives must be taken. */
Intent planner_next(Planner *planner, const Outlook *outlook);
