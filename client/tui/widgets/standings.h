/* The list of racers beside the maze, during a race and after it. */
#pragma once

#include "client/core/client.h"
#include "client/tui/terminal/draw.h"

typedef struct {
    const Race *race;
    const RoomInfo *room;   /* may be NULL */
    const Results *results; /* may be NULL */
} StandingsData;

/* Uses two rows for each racer if `area` has them, and cuts what it uses off the top. In a list
 * that does not fit, the racer `kept` stays in sight. */
void standings_draw(Rect *area, const StandingsData *data, uint32_t kept);

/* Returns a finisher's time, or a word for why there is none. */
Text standing_outcome(const Standing *standing);
