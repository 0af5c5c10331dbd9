/* The host's word to everyone. It takes no key, and goes away by itself. */
#pragma once

#include "client/tui/terminal/draw.h"

/* All zeroes is none. */
typedef struct {
    char text[sizeof "Announcement: " + CHAT_MAX_BYTES];
    Millis since;
    Millis until;
} Announcement;

void announcement_set(Announcement *announcement, const char *text, Millis now);

/* The whole text, on rows cut off the top of `area`, if that has `spare_rows` enough for it.
 * Returns whether it did. */
bool announcement_draw_banner(const Announcement *announcement, Rect *area, int spare_rows);

/* On one row, where a long text shows a part at a time. */
void announcement_draw_row(const Announcement *announcement, Pen pen, Millis now);

/* When either next changes, or NEVER while there is none. */
Millis announcement_due(const Announcement *announcement, Millis now);
