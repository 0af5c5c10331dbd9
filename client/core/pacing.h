/* What a time trial adds to a race: its splits, what it is run against, and its review. */
#pragma once

#include "client/core/race.h"

typedef enum { GHOST_BEST, GHOST_RECORD, GHOST_KINDS } GhostKind;

typedef struct {
    uint32_t stamp;
    Cell cell;
} Footprint;

/* An earlier run on this maze. Without a name there is none. */
typedef struct {
    const char *name;
    uint32_t time_ms;
    Footprint *steps;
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
} Pacing;

/* Takes a split, targets or a review, keeping the last two. One that is not about this race is left
 * alone. Returns false for one that contradicts the race. */
bool pacing_take(Pacing *pacing, const Race *race, Message *message);

void pacing_free(Pacing *pacing);

/* These are NULL until they have come. */
static inline const Targets *pacing_targets(const Pacing *pacing) {
    return pacing->targets.arena ? &pacing->targets.targets : NULL;
}

static inline const Review *pacing_review(const Pacing *pacing) {
    return pacing->review.arena ? &pacing->review.review : NULL;
}

/* Appends an .lss file. Returns false if there is no finished run to make one of. */
bool targets_to_livesplit(const Targets *targets, Buffer *out);

/* How many steps the ghost has taken at this moment of the race. */
size_t ghost_steps_at(const Ghost *ghost, uint32_t clock_ms);
