/* Where the other racers are shown. News of them comes unevenly, with no step or several at once,
 * so each is walked toward its last known cell at an even pace. */
#pragma once

#include "client/core/race.h"

enum {
    INTERPOLATION_CATCH_UP_STEPS = 5, /* steps behind */
    INTERPOLATION_MAX_STEPS =
        8, /* A racer who is further behind is not walked, but put in place. */
};

/* All zeroes is "nobody shown yet". */
typedef struct {
    bool begun;
    Cell cells[MAX_RACERS]; /* as in Race */
    Millis moved_at[MAX_RACERS];
} Interpolation;

/* Call for each frame. Walks each racer by one cell at most. Returns when to call again, which is
 * later than `now`, or NEVER once all are where the race has them. */
Millis interpolation_advance(Interpolation *interpolation, const Race *race, Millis now);
