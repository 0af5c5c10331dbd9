/* One racer of a load test. It takes every step that the pace allows, and times each one. */
#pragma once

#include "client/bench/load_plan.h"
#include "client/bot/bot.h"

/* A racer waits rather than have more steps than this unanswered. */
enum { LOAD_STEPS_KEPT = 64 };

typedef struct {
    Cell cell;
    bool was_refused;
    Micros taken_at, sent_at;
} TimedStep;

/* Set the first four members, and leave the rest zero. */
typedef struct {
    const LoadPlan *plan;
    LoadReport *report;
    uint32_t phase_ms; /* This offset spreads the racers' steps over time. */
    Planner planner;
    bool has_stopped;
    uint32_t round;
    uint32_t taken, sent, answered;    /* the number of the last such step */
    TimedStep latest[LOAD_STEPS_KEPT]; /* by number */
    bool awaits_server;
    Micros awaited_until; /* no step is late before this */
} LoadRacer;

StepSource load_racer_step_source(LoadRacer *racer);

/* Call at each go. */
void load_racer_begin(LoadRacer *racer, const Race *race);

/* Call when the client has had its tick, just before its output is written. */
void load_racer_note_steps(LoadRacer *racer, const Race *race, Micros now);

void load_racer_note_refusal(LoadRacer *racer, uint32_t number);

/* Call at each state. */
void load_racer_note_answers(LoadRacer *racer, const Race *race, Micros now);

/* Another client, which last knew of step `*known`, is told that this racer is in `cell`, or with
 * NO_CELL that it is out of sight. Steps that were taken out of sight are not timed. */
void load_racer_note_sighting(const LoadRacer *racer, Cell cell, Optional *known, Micros now);
