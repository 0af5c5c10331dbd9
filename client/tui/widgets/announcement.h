/* The host's message to everyone. It needs no key to dismiss it, and goes away by itself. */
#pragma once

#include "client/tui/terminal/draw.h"

/* All zeroes is no announcement. */
typedef struct {
    char text[sizeof "Announcement: " + CHAT_MAX_BYTES];
    Millis since;
    Millis until;
} Announcement;

void announcement_set(Announcement *announcement, const char *text, Millis now);

/* Draws on rows cut off the top of `area`. Returns false if that needs more than `spare_rows`. */
bool announcement_draw_banner(const Announcement *announcement, Rect *area, int spare_rows);

/* Draws on one row, where a long text shows one part at a time. */
void announcement_draw_row(const Announcement *announcement, Pen pen, Millis now);

/* Returns when the picture next changes, or NEVER while there is no announcement. */
Millis announcement_due(const Announcement *announcement, Millis now);
