/* A list of a server's records that is shown, and asked for, a page at a time. */
#pragma once

#include "client/tui/widgets/prompt.h"
#include "protocol/codec.h"

typedef struct {
    uint32_t cursor;
    uint32_t total;
    uint32_t page_rows; /* as last drawn */

    Message answer;
    Problem refusal;
    Optional asked_offset;
    uint32_t asked_rows;
    Millis asked_at;
    uint32_t unanswered; /* of which only the last counts */
} Listing;

/* Forgets the answer, for another question. */
void listing_reset(Listing *listing);

/* Takes the answer, or an error in its place. Returns whether it is a page that is still wanted. */
bool listing_take(Listing *listing, Message *message);

/* Sets the page's size and keeps the cursor in the list. Returns the page's first row. */
uint32_t listing_lay_out(Listing *listing, int rows);

/* Whether the page must be asked for now. If so, it counts as asked. */
bool listing_wants_page(Listing *listing, const App *app);

/* The same for a list that changes, so that it is asked for again once it is this old. */
bool listing_wants_fresh_page(Listing *listing, const App *app, uint32_t fresh_ms);

/* What was asked on a lost connection is never answered. */
void listing_ask_again(Listing *listing);

/* Moves the cursor, if the action is one that does. */
void listing_act(Listing *listing, Action action);

/* The header, with `about` under it. Returns what is left of the screen. */
Rect listing_draw_frame(const App *app, Rect area, const char *title, const char *about);

/* One of a row of choices. */
void pen_tab(Pen *pen, const char *label, bool chosen);

/* "Page 2 of 7", on the right, if there is more than one. */
void listing_draw_page_number(const Listing *listing, Pen *pen);

/* A line under the rows, with the page number. */
void listing_draw_rule(const Listing *listing, Pen pen);

/* Why there are no rows, if there are none: a refusal, a wait, or `if_empty`. */
void listing_draw_absence(const Listing *listing, Rect area, const char *if_empty);

/* Starts a row with the cursor's mark and bar. Returns the ink for its text. */
Attr listing_begin_row(Pen *pen, bool selected, Style style);

/* A column cut off the right of the row, with a gap before it. */
void pen_field(Pen *pen, Attr with, int columns, const char *text);
void pen_number_field(Pen *pen, Attr with, int columns, const char *text);
