/* Putting text on the screen, always clipped to a rectangle. A whole frame is drawn each time, and
 * only the cells that changed are sent. */
#pragma once

#include "client/tui/terminal/canvas.h"
#include "protocol/messages.h"

/* A writing position in one row. `width` is the number of columns that are left. */
typedef struct {
    int x, y, width;
} Pen;

/* A window on a list of rows that may be taller than it. */
typedef struct {
    Rect window;
    int next_row; /* It is negative while the rows are above the window. */
} Viewport;

/* A string that a function can return. */
typedef struct {
    char text[640];
} Text;

Text formatted(const char *format, ...) PRINTF_LIKE(1, 2);
Text capitalised(const char *text);

/* Turns "you are out" into "You are out." */
Text as_sentence(const char *clause);

/* These cut a piece off `rect` and return it. Neither piece is ever less than empty. */
Rect rect_cut_top(Rect *rect, int rows);
Rect rect_cut_bottom(Rect *rect, int rows);
Rect rect_cut_left(Rect *rect, int columns);

/* The result is never larger than `outer`. A page also leaves a column free on each side. */
Rect rect_centred(Rect outer, int width, int height);
Rect rect_page(Rect outer, int width, int height);

/* Cuts the top row off `rect`, and returns a pen for that row. */
Pen pen_next_row(Rect *rect);

/* The pen has no width if the row is outside the window. */
Pen viewport_next_row(Viewport *viewport);

/* Cuts the last `columns` off the pen, and returns a pen for them. */
Pen pen_cut_right(Pen *pen, int columns);

/* Text that does not fit ends in an ellipsis. */
void pen_write(Pen *pen, Attr with, const char *text);
#define pen_printf(pen, with, ...) pen_write(pen, with, formatted(__VA_ARGS__).text)
void pen_write_right(Pen *pen, Attr with, const char *text);
void pen_repeat(Pen *pen, Attr with, const char *text, int count);
void pen_skip(Pen *pen, int columns);

/* Writes in a column of exactly this width. */
void pen_column(Pen *pen, Attr with, int columns, const char *text);

/* Writes a racer's letter on their colour, three columns wide. */
void pen_chip(Pen *pen, const Badge *badge, bool is_you);

/* The label is empty for a person, unless their keys come over ssh. */
static inline const char *badge_kind(const Badge *badge) {
    return badge->ghost.value ? "ghost" : badge->bot ? "bot" : badge->over_ssh.value ? "ssh" : "";
}

/* Writes the chip, the name and the label. */
void pen_racer(Pen *pen, const Badge *badge, bool is_you);

void draw_clear(Rect rect);

/* These write on the top row, and cut that row off `rect`. */
void draw_line(Rect *rect, Attr with, const char *text);
void draw_centred_line(Rect *rect, Attr with, const char *text);

/* Clears the rectangle, frames it, and returns the inside, less a column on each side. */
Rect draw_box(Rect rect, const char *title, bool focused);

/* Moves `*text` past its first row at `width`, and writes that row if the pen is so wide. */
void pen_write_wrapped(Pen pen, Attr with, const char **text, int width);

/* Wraps at spaces, and cuts the rows it uses off `rect`. */
void draw_paragraph(Rect *rect, Attr with, const char *text);
int paragraph_rows(const char *text, int width);

/* Returns the row that a scrolled list must start at for `wanted` to be visible. */
uint32_t first_visible_row(uint32_t wanted, uint32_t count, int rows);
