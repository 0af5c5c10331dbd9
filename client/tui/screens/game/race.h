/* The screens of a race, and the parts of them that a time trial also uses. */
#pragma once

#include "client/tui/screens/common/ui.h"

extern const Screen RACE_SCREEN, RACE_RESULTS_SCREEN;

/* Draws the clock, par and any time limit that is near. Returns when they next change. */
uint32_t race_draw_clock(Rect *panel, const Race *race, uint32_t clock);

/* Draws an arrow in each junction where a turn waits for our racer, unless a racer is there. */
void race_draw_turns(const Ui *ui, const MazeLayout *layout, const Cell *cells);

DrawReplay race_draw_replay;
