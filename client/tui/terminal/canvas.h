/* The way from a frame to curses, which is slow to find what has changed on a large screen. A frame
 * is text over a backdrop. The text is put anew each time, and only rows that differ reach curses.
 * The backdrop, for what is large and seldom changes, stays for as long as each frame keeps it. */
#pragma once

#include <wchar.h>

#include "client/tui/terminal/style.h"

/* Characters in one ink, all on the screen and in one row. */
typedef struct {
    int x, y, width;
    Attr attr;
    int length;
} TextRun;

void canvas_begin(void);
void canvas_put(TextRun text_run, const wchar_t *text);
void canvas_end(void);

/* Between these two, what is put goes on the backdrop. Opening keeps it for this frame, and returns
 * whether it is as the last frame left it. If not, or if that is not `wanted`, it is blank. */
bool canvas_open_background(bool wanted);
void canvas_close_background(void);

/* Frees everything, so that the next frame is drawn from nothing. */
void canvas_reset(void);
