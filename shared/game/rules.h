/* The rules of one step. The server judges with them and the client predicts with them. */
#pragma once

#include "maze/maze.h"

enum {
    MAX_RACERS = 64,
    MAX_RACER_STEPS = 1000000,
    FAIR_PING_MS = 200, /* the round trip that the offered fog hides completely */
    /* TCP notices a lost packet within a round trip if another follows it, and otherwise only after
     * a timeout that outlasts the lag allowance. So one follows go, and one follows the finish. */
    FOLLOW_UP_MS = 20,
};

#define NO_RACER UINT32_MAX

typedef struct {
    uint32_t step_ms;
    uint32_t fog; /* how many steps a racer sees; 0 for no fog */
    uint32_t lag_allowance_ms;
    uint32_t time_limit_ms;
} Rules;

typedef enum {
    RACER_RACING,
    RACER_FINISHED,
    RACER_FORFEITED,
    RACER_LEFT,
    RACER_TIMED_OUT,
    RACER_CANCELLED,
    RACER_PARTNER_LEFT,
    RACER_LOST,
    RACER_STATUS_COUNT
} RacerStatus;
extern const char *const RACER_STATUS_NAMES[RACER_STATUS_COUNT];

typedef struct {
    RacerStatus status;
    Cell cell;
    uint32_t stamp; /* of the last accepted step; 0 before the first */
    uint32_t steps;
    uint32_t time_ms; /* once finished */
} Racer;

typedef struct {
    uint32_t direction; /* unchecked: a Direction only if the step is accepted */
    uint32_t stamp;     /* on the racer's own race clock */
} Step;

typedef struct {
    Direction direction; /* NOWHERE for no step */
    uint32_t asked_ms;   /* on the race clock; a later time than now makes the step wait */
} Intent;

typedef enum {
    STEP_ACCEPTED,
    STEP_NOT_RACING,
    STEP_BAD_DIRECTION,
    STEP_OFF_GRID,
    STEP_INTO_WALL,
    STEP_TOO_FAST,
    STEP_AHEAD_OF_CLOCK,
    STEP_PAST_LIMIT,
    STEP_LOCKED,
    STEP_GATE_SHUT,
    STEP_WRONG_ROLE,
    STEP_PAUSED,
    STEP_NO_FLARES,
    STEP_NO_USE,
    VERDICT_COUNT
} Verdict;

/* `elapsed_ms` is the server's time since go. A refused step leaves the racer unchanged. */
Verdict rules_step(const Rules *rules, const Maze *maze, Racer *racer, Step step,
                   uint32_t elapsed_ms);

/* The parts of rules_step that are about time, for modes that move in other ways. */
Verdict rules_judge_stamp(const Rules *rules, const Racer *racer, Step step, uint32_t elapsed_ms);
uint32_t rules_finish_time(const Rules *rules, Step last, uint32_t elapsed_ms);

/* Returns the stamp for a step that was asked for at `asked_ms`. */
uint32_t rules_stamp(const Rules *rules, const Racer *racer, uint32_t asked_ms);

/* Returns the server's time after which no finish can beat or tie `time_ms`. */
uint32_t rules_final_at(const Rules *rules, uint32_t time_ms);

/* The most steps that a racer at FAIR_PING_MS can have on their way to the server. */
uint32_t rules_steps_in_flight(uint32_t step_ms);

/* The narrowest fog in which a racer at FAIR_PING_MS never has to wait for cells to show. */
uint32_t rules_fair_fog(uint32_t step_ms);
