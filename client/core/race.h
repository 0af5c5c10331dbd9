/* The client's picture of one race, and the prediction of its own racer. */
#pragma once

#include "protocol/codec.h"

/* A minute of steps at the fastest pace, which is as long as a seat usually waits. */
enum { MAX_UNCONFIRMED_STEPS = 8192 };

/* All zeroes is "no race". */
typedef struct {
    bool active;
    bool resumed; /* the last go was for the race already running */
    bool over;
    uint32_t round;
    Rules rules;
    Maze maze;             /* WALLS_UNSEEN in fog */
    uint32_t *to_exit;     /* each cell's distance, once the whole maze is known */
    Millis began_at;       /* when go arrived: the zero of the race clock */
    uint32_t off_clock_ms; /* what the server takes off that clock for its outages */
    Message go;            /* kept for its badges and par */
    uint32_t racer_count;
    Standing standings[MAX_RACERS];
    Cell cells[MAX_RACERS]; /* NO_CELL when out of sight; our own is the predicted one */

    uint32_t you; /* NO_RACER when watching */
    Racer confirmed;
    uint32_t confirmed_seq;
    Racer predicted; /* `confirmed`, after the unconfirmed steps */
    Step *unconfirmed;
    size_t unconfirmed_count;
    size_t unconfirmed_capacity;
    size_t sent_count; /* how many of them have been sent since the last go */
    bool awaits_go;    /* after a reconnection, until the server has said how far it got */
    Intent planned;
    Step *taken; /* every step that we have taken, for the review and for a server that lost some */
    uint32_t seq_before_taken;
    size_t taken_count, taken_capacity;
    uint8_t *trail; /* for each cell, the sides that we have crossed */
} Race;

/* Whoever chooses the steps: a keyboard or a bot. It is asked only when the pace allows a step and
 * the racer's cell is in sight, and the step it gives will be taken. */
typedef struct {
    Intent (*next)(void *self, const Race *race);
    void *self;
    /* Whether the steps so far may wait, to be sent with the next. NULL for never. */
    bool (*holds_back)(void *self, const Race *race);
} StepSource;

/* These return false for a message that contradicts itself or the race. A `go` for the race
 * already running keeps its clock and unconfirmed steps. race_take_go keeps the message. */
bool race_take_go(Race *race, Message *message, Millis now);
bool race_take_state(Race *race, const State *state);
bool race_take_standings(Race *race, const Standings *standings);
bool race_take_results(Race *race, const Results *results);

void race_free(Race *race);

/* The clock to show. */
uint32_t race_clock(const Race *race, Millis now);

void race_take_outage(Race *race, const Outage *outage);

/* Whether our own racer can still take steps. */
bool race_is_running(const Race *race);

/* Returns the best time so far, if anyone has finished. */
Optional race_first_finish(const Race *race);

/* Takes every step that is due. Returns when to call again, or NEVER to wait for input. */
Millis race_advance(Race *race, const StepSource *step_source, Millis now);

/* Gives the next steps to send, which point into the race, or returns false if there are none.
 * After a new `go`, all unconfirmed steps are given again. */
bool race_next_move(Race *race, Move *move);

/* Whether to show how near the racer is to the exit. While we run, that is shown of nobody, since
 * it would tell us which way is right. */
bool race_shows_progress(const Race *race, uint32_t racer);

/* Fills `order` with the racers as they stand: finishers by place, then those still running,
 * nearest the exit first where progress is shown, then the rest. */
void race_order(const Race *race, uint32_t order[MAX_RACERS]);

static inline const Badge *race_badge(const Race *race, uint32_t racer) {
    return &race->go.go.racers[racer];
}
