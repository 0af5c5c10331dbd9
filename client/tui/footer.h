/* The bottom row under every screen: a question, a notice, or else the keys. */
#pragma once

#include "client/tui/screens/common/ui.h"

/* Takes errors, notices, chat and announcements, and closes a question that is out of date. */
void footer_take(Ui *ui, const Message *message);

/* Clears the notices that the key has made old. Returns whether the question used the key. */
bool footer_press(Ui *ui, Key key, Action action);

/* `announces` says that there is an announcement, and that no banner shows it. */
void footer_draw(const Ui *ui, Rect screen, const Hints *hints, bool announces);

/* Returns when the row next changes by itself, or NEVER. */
Millis footer_due(const Ui *ui);
