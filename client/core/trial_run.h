/* What a time trial adds to a race: its splits, what it is run against, and its review. */
#pragma once

#include "client/core/race.h"

typedef enum { GHOST_BEST, GHOST_RECORD, GHOST_KINDS, GHOST_OFF = GHOST_KINDS } GhostKind;
extern const char *const GHOST_NAMES[GHOST_KINDS + 1];

typedef struct {
    uint32_t stamp;
    Cell cell;
} GhostStep;

/* An earlier run on this maze. Without a name there is none. */
typedef struct {
    const char *name;
    GhostStep *steps;
    size_t step_count;
    size_t step_capacity;
} Ghost;

/* All zeroes is "no trial". */
typedef struct {
    Splits splits;
    uint32_t checkpoints; /* 0 until the first split has come */
    Message targets;
    Message review;
    Ghost ghosts[GHOST_KINDS];
} TrialRun;

/* The figures from Targets, in a form that outlives the message. All zeroes is none. */
typedef struct {
    Optional attempts; /* before this one */
    Splits best;
    Splits segments; /* each a length, and not a time since go */
    Optional record_ms;
} Bests;

Bests bests_of(const Targets *targets);

/* Whether this run has just made its best time for a segment that it had one for. */
bool bests_segment_is_beaten(const Bests *bests, const Splits *splits, uint32_t index);

/* Adds up the best segments, including any that this run has improved. */
uint32_t bests_sum(const Bests *bests, const Splits *splits);

/* Takes a split, targets or a review, and keeps the last two. A message about another race is
 * ignored. Returns false for one that contradicts the race. */
bool trial_run_take(TrialRun *trial, const Race *race, Message *message);

void trial_run_free(TrialRun *trial);

/* These are NULL until they have come. */
static inline const Targets *trial_run_targets(const TrialRun *trial) {
    return trial->targets.arena ? &trial->targets.targets : NULL;
}

static inline const Review *trial_run_review(const TrialRun *trial) {
    return trial->review.arena ? &trial->review.review : NULL;
}

/* Appends an .lss file. Returns false if there is no finished run to make one of. */
bool targets_to_livesplit(const Targets *targets, Buffer *out);

/* Returns how many steps the ghost has taken at this moment of the race. */
size_t ghost_steps_at(const Ghost *ghost, uint32_t clock_ms);
