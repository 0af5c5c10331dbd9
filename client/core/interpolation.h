/* Where the other racers are shown. An update may hold no step of theirs or several, so
 * each racer is walked toward its last known cell at an even pace. */
#pragma once

#include "client/core/race.h"

enum {
    INTERPOLATION_CATCH_UP_STEPS = 5, /* A racer who is this far behind is walked faster. */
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
