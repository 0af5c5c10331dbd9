/* Where the other racers are shown. News of them comes unevenly, with no step or several at once,
 * so each is walked toward its last known cell at an even pace. */
#pragma once

#include "client/core/race.h"

enum {
    GLIDE_HURRIES_FROM = 5, /* steps behind */
    GLIDE_FARTHEST = 8,     /* A racer who is further behind is not walked, but put in place. */
};

/* All zeroes is "nobody shown yet". */
typedef struct {
    bool begun;
    Cell cells[MAX_RACERS]; /* as in Race */
    Millis moved_at[MAX_RACERS];
} Glide;

/* Call for each frame. Walks each racer by one cell at most. Returns when to call again, which is
 * later than `now`, or NEVER once all are where the race has them. */
Millis glide_advance(Glide *glide, const Race *race, Millis now);
