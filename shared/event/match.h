/* A match: two entrants play the best of N games, and whoever misses a deadline loses. A format of
 * matches adds only who meets whom and the ranking. Most of these are ready to go in its row. */
#pragma once

#include "event/event.h"

#define MATCH_TIE_BREAK "a tied game is played again, twice at most; then most wins, then the seed"

void match_set_defaults(EventPlan *plan);
bool match_check_plan(const EventPlan *plan, const Settings *settings, PlanFault *fault);
void match_describe(const EventPlan *plan, Buffer *text);

/* Treats an entrant whose latest match is over as having finished the event. */
Permission match_permits(const Event *event, const Entrant *entrant, Date now, Optional *stage,
                         Problem *problem);
bool match_check_fact(const Event *event, const Fact *fact, Problem *problem);

/* Returns the match whose winner the fact has changed, or NULL. A ruling can take a win back. */
Stage *match_apply_fact(Event *event, const Fact *fact);
void match_salt_seed(const Event *event, uint32_t stage, const Entrant *entrant, Buffer *seed);

/* Seats an entrant, or NULL to unseat one, and starts the wait for the match's first game. */
void match_set_side(const Event *event, Stage *match, uint32_t side, Entrant *entrant, Date date);

/* Counts from 1 in the match's round. */
static inline uint32_t match_number(const Event *event, uint32_t stage) {
    const Stage *match = &event->stages[stage], *first = match;
    while (first > event->stages && first[-1].round == match->round &&
           first[-1].section == match->section)
        first--;
    return (uint32_t)(match - first) + 1;
}

/* Returns the number of the last match that has this entrant. */
Optional match_latest_of(const Event *event, const Entrant *entrant);

static inline bool match_has_side(const Stage *match, const Entrant *entrant) {
    return match->sides[0] == entrant || match->sides[1] == entrant;
}

/* Returns " (no-show)" or the like if a match was lost other than by its games, or else "". */
const char *match_loss_words(const Stage *match);

/* Returns the side with more wins, or else the better seed. */
Entrant *match_leader(const Stage *match);

/* Returns who wins at the deadline. `present` is the only side that is in the room, or NULL. */
const Entrant *match_walkover_winner(const Stage *match, const Entrant *present);

/* Whether the match went by a walkover to someone who was not there either. */
bool match_was_won_in_absence(const Stage *match);

/* Whether the match is over, and a run of the loser's in it is disqualified. */
bool match_loser_was_disqualified(const Stage *match);
