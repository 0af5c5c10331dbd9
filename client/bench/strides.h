/* One racer of the load: it takes every step that the pace allows, and times what becomes of each.
 */
#pragma once

#include "client/bench/load.h"
#include "client/bot/brain.h"

/* It waits rather than have more steps than this unanswered. */
enum { STRIDES_KEPT = 64 };

typedef struct {
    Cell cell;
    bool was_refused;
    Micros taken_at, sent_at;
} Stride;

/* Set the first four members, and leave the rest zero. */
typedef struct {
    const LoadPlan *plan;
    LoadReport *report;
    uint32_t phase_ms; /* its steps fall this far into each pace of the machine's clock */
    Brain brain;
    bool has_stopped;
    uint32_t round;
    uint32_t taken, sent, answered; /* the number of the last such step */
    Stride latest[STRIDES_KEPT];    /* by number */
    bool awaits_server;
    Micros awaited_until; /* no step is late before this */
} Strides;

Pilot strides_pilot(Strides *strides);

/* Call at each go. */
void strides_begin(Strides *strides, const Race *race);

/* Call when the client has had its tick, just before its output is written. */
void strides_note_steps(Strides *strides, const Race *race, Micros now);

void strides_note_refusal(Strides *strides, uint32_t number);

/* Call at each state. */
void strides_note_answers(Strides *strides, const Race *race, Micros now);

/* Another member, who last knew of step `*known`, is told that this racer is in `cell`, or with
 * NO_CELL that it is out of sight. Steps that were taken out of sight are not timed. */
void strides_note_sighting(const Strides *strides, Cell cell, Optional *known, Micros now);
