/* Putting text on the screen, always clipped to a rectangle. A whole frame is drawn each time, and
 * only the cells that changed are sent. */
#pragma once

#include "client/tui/terminal/style.h"
#include "protocol/messages.h"

typedef struct {
    int x, y, width, height;
} Rect;

/* Writes along one row. What it has written is gone from `room`. */
typedef struct {
    int x, y, room;
} Pen;

/* Returns the whole screen. */
Rect frame_begin(void);
void frame_end(void);

/* These cut a piece off `rect` and return it. Neither piece is ever less than empty. */
Rect rect_cut_top(Rect *rect, int rows);
Rect rect_cut_bottom(Rect *rect, int rows);
Rect rect_cut_left(Rect *rect, int columns);

/* At most as large as `outer`. */
Rect rect_centred(Rect outer, int width, int height);

/* A pen for the top row, which is cut off `rect`. */
Pen pen_next_row(Rect *rect);

/* A pen that has the last `columns` of this one's room. */
Pen pen_cut_right(Pen *pen, int columns);

/* Text that does not fit ends in an ellipsis. */
void pen_write(Pen *pen, Attr with, const char *text);
void pen_printf(Pen *pen, Attr with, const char *format, ...) PRINTF_LIKE(3, 4);
void pen_write_right(Pen *pen, Attr with, const char *text);
void pen_write_centred(Pen pen, Attr with, const char *text);
void pen_repeat(Pen *pen, Attr with, const char *text, int count);
void pen_skip(Pen *pen, int columns);

/* Writes in a column of exactly this width. */
void pen_column(Pen *pen, Attr with, int columns, const char *text);

/* A racer's letter on their colour, three columns wide. */
void pen_chip(Pen *pen, const Badge *badge, bool is_you);

/* Chip, name, and a label for a bot. */
void pen_racer(Pen *pen, const Badge *badge, bool is_you);

void draw_clear(Rect rect);

/* Clears the rectangle, frames it, and returns the inside, less a column on each side. */
Rect draw_box(Rect rect, const char *title, bool focused);

/* Writes the first row of `*text` as wrapped to `width`, if the pen has that much room, and moves
 * past it either way. */
void pen_write_wrapped(Pen pen, Attr with, const char **text, int width);

/* Wraps at spaces, and cuts the rows it uses off `rect`. */
void draw_paragraph(Rect *rect, Attr with, const char *text);
int paragraph_rows(const char *text, int width);

/* The first row to show of a list, so that `wanted` is in sight. */
uint32_t first_in_sight(uint32_t wanted, uint32_t count, int rows);
