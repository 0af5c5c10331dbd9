/* Passes frames to curses, which is slow to find what has changed on a large screen. A frame is
 * text over a background. The text is put again for each frame, and only rows that differ reach
 * curses. The background is for what is large and seldom changes, and is kept between frames. */
#pragma once

#include <wchar.h>

#include "client/tui/terminal/style.h"

typedef struct {
    int x, y, width, height;
} Rect;

/* Characters with the same attributes, in one row of the screen. */
typedef struct {
    int x, y, width;
    Attr attr;
    int length;
} TextRun;

/* Returns the whole screen. */
Rect canvas_begin(void);
void canvas_put(TextRun text_run, const wchar_t *text);
void canvas_end(void);

/* What is put between these two calls goes on the background. Opening returns true if the last
 * frame's background is still there and `reuse` is set. Otherwise the background starts blank. */
bool canvas_open_background(bool reuse);
void canvas_close_background(void);

/* Frees everything, so that the next frame is drawn from nothing. */
void canvas_reset(void);
