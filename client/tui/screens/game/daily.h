/* What the daily maze adds to a time trial's results: your streak, and a line to paste. */
#pragma once

#include "client/tui/screens/common/ui.h"

/* Asks for both after a daily run. Returns whether the message was the answer. */
bool daily_take(Ui *ui, const Message *message);

/* These cut their rows off `area`, and draw nothing after any other run. Draw the line first: if
 * it would leave fewer than `kept_rows`, it is left out, and the streak says where to find it. */
void daily_draw_line(const Ui *ui, Rect *area, int kept_rows);
void daily_draw_streak(const Ui *ui, Rect *area);

/* Appends the line, if a daily run has had one. */
void daily_write_exit_note(Buffer *note);
