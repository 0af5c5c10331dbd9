/* An event's standings, and the tie-breaks that order them. */
#pragma once

#include "event/event.h"

/* How an entrant did on one maze of a time attack, or in one heat. */
typedef struct {
    const Attempt *attempt; /* the one that counts; NULL without a finish */
    uint32_t place;         /* in a heat */
    uint32_t attempts_left; /* in a time attack */
} StageScore;

typedef struct {
    const Entrant *entrant;
    Optional place; /* shared by those whom the tie-breaks leave equal */
    uint32_t finishes;
    uint32_t attempts;
    uint32_t total_ms;
    uint32_t points; /* in a knockout, the matches won */
    bool is_out;     /* of a knockout */
    Optional last_match;
    StageScore *stages; /* none in a knockout */

    bool is_placed;
    bool is_undecided; /* listed by the keys, but given no place yet */
    uint32_t keys[3];  /* lower is better, and the first that differs decides */
    uint32_t order;    /* in which equals are listed */
} Score;

/* One for each entrant, the best first. They live in the pool, until the event's next fact. */
Score *event_standings(const Event *event, Pool *pool);

/* `entrant` is NULL before entering. */
uint32_t time_attack_attempts_left(const Event *event, const Entrant *entrant, uint32_t maze);

/* The first that is not over; the count of stages once all are. */
uint32_t heats_current(const Event *event);

/* From 0, for the first. */
uint32_t knockout_round(const Event *event, uint32_t match);

/* Whether both sides are known, and it is undecided. */
static inline bool match_is_open(const Stage *match) {
    return match->sides[0] && match->sides[1] && !match->over;
}

/* Who wins at the deadline. `present` is the one side that is waiting there, or NULL. */
const Entrant *knockout_walkover_winner(const Stage *match, const Entrant *present);
