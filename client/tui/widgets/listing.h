/* A list of a server's records that is shown, and asked for, a page at a time. */
#pragma once

#include "client/tui/widgets/bars.h"

typedef struct {
    uint32_t cursor;
    uint32_t total;
    uint32_t page_rows; /* as last drawn */

    Message answer;
    Text refusal;
    Optional asked_offset;
    uint32_t asked_rows;
    Millis asked_at;
    uint32_t unanswered; /* Only the answer to the last of these requests is kept. */
} Listing;

/* Frees the answer and moves the cursor to the top, ready for another request. */
void listing_reset(Listing *listing);

typedef enum { LISTING_OTHER_MESSAGE, LISTING_NO_PAGE, LISTING_NEW_PAGE } ListingResult;

/* Call with each message. It takes the answer to this kind of request, or an error in its place.
 * After a `welcome` the page is asked for again, since a lost connection leaves it unanswered. */
ListingResult listing_take(Listing *listing, Message *message, MessageType request,
                           MessageType answer);

/* Sets the page's size and keeps the cursor in the list. Returns the page's first row. */
uint32_t listing_lay_out(Listing *listing, int rows);

/* Whether the page must be asked for now. If so, it counts as asked. */
bool listing_wants_page(Listing *listing, const Client *client);

/* The same, but a page that is `fresh_ms` old is also asked for again. */
bool listing_wants_fresh_page(Listing *listing, const Client *client, uint32_t fresh_ms);

/* Moves the cursor, if the action is one that does. */
void listing_act(Listing *listing, Action action);

/* Draws the header with `about` under it, and returns what is left of the screen. */
Rect listing_draw_frame(const Client *client, Rect area, const char *title, const char *about);

/* Writes one label of a row of tabs. */
void pen_tab(Pen *pen, const char *label, bool chosen);

/* Writes "Page 2 of 7" on the right, unless there is only one page. */
void listing_draw_page_number(const Listing *listing, Pen *pen);

/* Draws a line under the rows, with the page number. */
void listing_draw_rule(const Listing *listing, Pen pen);

/* If there are no rows, says why: the server refused, has not answered, or `if_empty`. */
void listing_draw_placeholder(const Listing *listing, Rect area, const char *if_empty);

/* Starts a row with the cursor's mark and bar. Returns the attributes for its text. */
Attr listing_begin_row(Pen *pen, bool selected, Style style);

/* These cut a column, and a gap before it, off the right of the row. */
void pen_field(Pen *pen, Attr with, int columns, const char *text);
void pen_number_field(Pen *pen, Attr with, int columns, const char *text);
