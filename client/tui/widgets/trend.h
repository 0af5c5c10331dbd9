/* A small bar chart of how a number has changed. */
#pragma once

#include "client/tui/terminal/draw.h"

/* Writes a value for the axis. */
typedef Text TrendLabel(uint32_t value);

/* Fills the area, and needs two rows. The oldest value comes first, and only the latest that fit
 * are shown. The axis runs from the least of them to the greatest. */
void trend_draw(Rect area, const uint32_t *values, uint32_t count, TrendLabel *label);
