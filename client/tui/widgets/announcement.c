#include "client/tui/widgets/announcement.h"

#include <stdio.h>

#include "base/text.h"

enum { LEAST_MS = 15000, MS_PER_COLUMN = 100, PART_MS = 3000 };

void announcement_set(Announcement *announcement, const char *text, Millis now) {
    snprintf(announcement->text, sizeof announcement->text, "Announcement: %s", text);
    announcement->since = now;
    announcement->until = now + LEAST_MS + (Millis)text_width(text) * MS_PER_COLUMN;
}

static void draw_part(Pen pen, const char **text) {
    Pen bar = pen;
    pen_repeat(&bar, attr(STYLE_AMBER), " ", bar.width);
    pen_skip(&pen, 1);
    pen_write_wrapped(pen, attr(STYLE_AMBER), text, pen.width - 1);
}

bool announcement_draw_banner(const Announcement *announcement, Rect *area, int spare_rows) {
    const char *text = announcement->text;
    if (paragraph_rows(text, area->width - 2) > spare_rows)
        return false;
    while (*text)
        draw_part(pen_next_row(area), &text);
    return true;
}

void announcement_draw_row(const Announcement *announcement, Pen pen, Millis now) {
    const char *text = announcement->text;
    Millis parts = (Millis)paragraph_rows(text, pen.width - 2);
    for (Millis skipped = (now - announcement->since) / PART_MS % parts; skipped > 0; skipped--)
        pen_write_wrapped((Pen){0}, attr(STYLE_AMBER), &text, pen.width - 2);
    draw_part(pen, &text);
}

Millis announcement_due(const Announcement *announcement, Millis now) {
    if (now >= announcement->until)
        return NEVER;
    return earliest(announcement->until, now + PART_MS - (now - announcement->since) % PART_MS);
}
