/* A set of five time trials, in a side panel. */
#pragma once

#include "client/tui/terminal/draw.h"

/* Draws the runs so far, and what is at stake in the one under way. */
void average_draw_progress(Rect *area, const AverageInfo *average);

/* Draws the set as a run left it, with the average and its rank once it is over. */
void average_draw_results(Rect *area, const AverageInfo *average);
