/* The list of racers beside the maze, during a race and after it. */
#pragma once

#include "client/core/client.h"
#include "client/tui/terminal/draw.h"

/* Uses two rows for each racer if `area` has them, and cuts what it uses off the top. In a list
 * that does not fit, the racer `kept` stays in sight. */
void standings_draw(Rect *area, const Client *client, uint32_t kept);

/* The same for a race that is in no room. */
void standings_draw_replayed(Rect *area, const Race *race);

/* Returns a finisher's time, or a word for why there is none. */
Text standing_outcome(const Standing *standing);
