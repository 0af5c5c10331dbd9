/* Where each racer lost time: wrong turns, hesitations and lag. Every client shows this analysis.
 */
#pragma once

#include "game/game.h"
#include "protocol/bodies.h"

/* The review borrows from the trial. Its `round` is 0. */
Review review_of(const Trial *trial, const Racer *racer);

/* Co-op has no review, as its keys lie off the shortest route. */
static inline bool review_applies(const Game *game) {
    return !game->mode->make_quest;
}

/* A trial for each racer of a replay. All zeroes to begin with. Pair with trials_free. */
typedef struct {
    Trial of[MAX_RACERS]; /* They share the distances of the first. */
} Trials;

/* Use this as a ReplayWatcher's `see`, with the Trials as its context. */
void trials_see(void *context, const Game *game, const Input *input);

void trials_free(Trials *trials);
