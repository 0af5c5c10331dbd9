/* Where time was lost, on the results of a race or a time trial. Any `review` may be NULL. */
#pragma once

#include "client/tui/screens/common/ui.h"

/* Draws the totals, and as many of the worst losses as fit, on rows cut off the top of `area`. */
void losses_draw(Rect *area, const Review *review);

/* Puts each loss's number on the cell where it began. */
void losses_mark(const Ui *ui, const MazeLayout *layout, const Review *review);

/* Returns the cell of the loss that has this key as its number, or NO_CELL. A key that is bound to
 * one of the screen's actions is no number. */
Cell losses_cell_of_key(const Ui *ui, const Review *review, Key key);
