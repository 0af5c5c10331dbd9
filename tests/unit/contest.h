/* Events played straight through the model. Entrants are "p1", "p2" and so on, by their seed. */
#pragma once

#include "event/standings.h"

enum { OPENS = 1000000, WAIT_S = 600, NO_FINISH = 0 };

typedef struct {
    Event event;
    Date now;
    Problem problem; /* of the last refusal */
    Pool pool;
} Contest;

/* Two mazes with two attempts each; three heats an hour apart, for 5, 3 and 1; or best of 3. */
EventPlan contest_plan(EventFormatId format);

/* A knockout is drawn at once. Pair with contest_free. */
Contest *contest_new(EventPlan plan, uint32_t entrants);
void contest_free(Contest *contest);

const char *contest_name(Contest *contest, uint32_t seed);

/* Dates it, and returns whether it was accepted. */
bool contest_try(Contest *contest, Fact fact);

/* Lists end with a seed of 0. */
typedef struct {
    uint32_t seed, time_ms;
} Outcome;
#define OUTCOMES(...) ((const Outcome[]){__VA_ARGS__, {0}})

/* These return the run, or NULL if it may not begin. */
const char *contest_begin(Contest *contest, uint32_t stage, const Outcome *racers);
const char *contest_play(Contest *contest, uint32_t stage, const Outcome *racers);

bool contest_judge(Contest *contest, FactKind kind, const char *run, uint32_t seed);

/* Names and places, the best first, as "p2:1 p1:2 p3:-". */
const char *contest_order(Contest *contest);
const Score *contest_score(Contest *contest, uint32_t seed);

/* Of the maze that this entrant would get next. */
const char *contest_next_seed(Contest *contest, uint32_t stage, uint32_t seed);
