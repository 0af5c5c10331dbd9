/* A rival is a racer that the server plays: one of its bots, or the ghost of a stored run. Racers
 * never touch, so all of a rival's steps are known before go. */
#pragma once

#include "base/name.h"
#include "game/planner.h"
#include "game/settings.h"
#include "protocol/bodies.h"

typedef struct {
    uint32_t player;
    char name[NAME_SIZE];
    char letter[2];
    uint32_t colour;
    BotProfile profile; /* all NULL for a ghost */
    Step *steps;        /* a ghost's; the rival owns them */
    uint32_t step_count;
    bool for_one_race; /* It stands in for people, and goes when the race is over. */
} Rival;

static inline bool rival_is_ghost(const Rival *rival) {
    return !rival->profile.strategy;
}

Badge rival_badge(const Rival *rival);

/* Checks the limit on the work and memory that a room's bots may take. */
bool rivals_fit(uint32_t count, const Settings *settings, Problem *problem);

typedef struct {
    uint32_t stamp;
    uint8_t rival;
    uint8_t direction;
} RivalStep;

/* The steps of all of a game's rivals. All zeroes is a game with none. */
typedef struct {
    BotProfile *profiles;
    uint32_t rival_count;
    uint32_t rivals_planned;
    Rules rules;
    Token seed;
    RivalStep *steps; /* once all are planned, in the order of their stamps */
    size_t step_count, capacity;
    size_t steps_played;
} RivalPlan;

/* Copies what it needs, so that a worker thread can go on with it. Pair with rival_plan_free. */
RivalPlan rival_plan_begin(const Rival *rivals, uint32_t count, Rules rules, Token seed);

/* Works out one more rival's steps. Call it until the plan is done. */
void rival_plan_continue(RivalPlan *plan, const Maze *maze);

static inline bool rival_plan_is_done(const RivalPlan *plan) {
    return plan->rivals_planned == plan->rival_count;
}

void rival_plan_free(RivalPlan *plan);
