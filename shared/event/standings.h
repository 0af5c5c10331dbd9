/* An event's standings, which have the same shape in every format. */
#pragma once

#include "event/event.h"

enum { NOTE_MAX_BYTES = 1000 };

/* How an entrant did on one maze, or in one heat. */
typedef struct {
    const Attempt *attempt; /* the one that counts; NULL without a finish */
    Optional place;
    Optional attempts_left;
} StageScore;

struct Score {
    const Entrant *entrant;
    Optional place; /* shared by entrants whose keys are equal */
    uint32_t finishes;
    uint32_t attempts;
    uint32_t total_ms;
    Optional points;
    Optional buchholz;
    const char *note;   /* "lost semi-final 1", or NULL */
    StageScore *stages; /* NULL if the stages are matches */

    bool is_placed;
    bool is_undecided; /* sorted by the keys, but given no place yet */
    uint32_t keys[3];  /* lower is better, and the first that differs decides */
    uint32_t order;    /* sorts those who share a place */
};

/* Returns a score for each entrant, the best first. They are valid until the event's next fact. */
Score *event_standings(const Event *event, Pool *pool);
