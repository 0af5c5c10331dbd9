#include "client/tui/widgets/listing.h"

enum { MOST_COLUMNS = 100, MOST_ROWS = 40, ROOMY_ROWS = 14, GAP = 2 };

void listing_reset(Listing *listing) {
    message_free(&listing->answer);
    *listing = (Listing){.page_rows = listing->page_rows, .unanswered = listing->unanswered};
}

ListingResult listing_take(Listing *listing, Message *message, MessageType request,
                           MessageType answer) {
    if (message->type == MSG_WELCOME || message->type == MSG_REDIRECT) {
        listing->unanswered = 0;
        listing->asked_offset.set = false;
    }
    if (message->type != answer && !message_refuses(message, request))
        return LISTING_OTHER_MESSAGE;
    if (listing->unanswered == 0 || --listing->unanswered > 0 || !listing->asked_offset.set)
        return LISTING_NO_PAGE;
    if (message->type == MSG_ERROR) {
        listing->refusal = formatted("The server says: %s.", message->error.message);
        message_free(&listing->answer);
        return LISTING_NO_PAGE;
    }
    listing->refusal.text[0] = '\0';
    message_keep(&listing->answer, message);
    return LISTING_NEW_PAGE;
}

static uint32_t first_row(const Listing *listing) {
    return listing->cursor - listing->cursor % listing->page_rows;
}

uint32_t listing_lay_out(Listing *listing, int rows) {
    listing->page_rows = (uint32_t)clamp_int(rows, 1, ROWS_PER_PAGE);
    listing->cursor = min_u32(listing->cursor, max_u32(listing->total, 1) - 1);
    return first_row(listing);
}

bool listing_wants_page(Listing *listing, const Client *client) {
    bool is_asked = listing->asked_offset.set;
    if (client->status != CLIENT_ONLINE || (is_asked && listing->unanswered > 0) ||
        (is_asked && listing->asked_offset.value == first_row(listing) &&
         listing->asked_rows == listing->page_rows))
        return false;
    listing->asked_offset = some(first_row(listing));
    listing->asked_rows = listing->page_rows;
    listing->asked_at = client->now;
    listing->unanswered++;
    return true;
}

bool listing_wants_fresh_page(Listing *listing, const Client *client, uint32_t fresh_ms) {
    /* A frame that comes a little early must not put the request off for another period. */
    bool is_old = client->now >= listing->asked_at + fresh_ms * 3 / 4;
    listing->page_rows = max_u32(listing->page_rows, 1);
    if (is_old && listing->unanswered == 0)
        listing->asked_offset.set = false;
    return listing_wants_page(listing, client);
}

void listing_act(Listing *listing, Action action) {
    uint32_t last = max_u32(listing->total, 1) - 1, cursor = listing->cursor;
    if (action == ACTION_UP)
        cursor -= cursor > 0;
    else if (action == ACTION_DOWN)
        cursor++;
    else if (action == ACTION_LEFT || action == ACTION_PAGE_UP)
        cursor -= min_u32(cursor, listing->page_rows);
    else if (action == ACTION_RIGHT || action == ACTION_PAGE_DOWN)
        cursor += listing->page_rows;
    else if (action == ACTION_FIRST)
        cursor = 0;
    else if (action == ACTION_LAST)
        cursor = last;
    listing->cursor = min_u32(cursor, last);
}

Rect listing_draw_frame(const Client *client, Rect area, const char *title, const char *about) {
    area = rect_page(area, MOST_COLUMNS, MOST_ROWS);
    header_draw(client, pen_next_row(&area), title);
    if (area.height >= ROOMY_ROWS) {
        draw_line(&area, attr(STYLE_FAINT), about);
        rect_cut_top(&area, 1);
    }
    return area;
}

void pen_tab(Pen *pen, const char *label, bool chosen) {
    pen_printf(pen, attr(chosen ? STYLE_ACCENT : STYLE_FAINT), chosen ? "[%s]" : " %s ", label);
}

void listing_draw_page_number(const Listing *listing, Pen *pen) {
    uint32_t rows = listing->page_rows, pages = (listing->total + rows - 1) / rows;
    if (pages > 1)
        pen_write_right(pen, attr(STYLE_FAINT),
                        formatted("Page %u of %u", listing->cursor / rows + 1, pages).text);
}

void listing_draw_rule(const Listing *listing, Pen pen) {
    listing_draw_page_number(listing, &pen);
    pen_repeat(&pen, attr(STYLE_FAINT), glyph("─", "-"), pen.width);
}

void listing_draw_placeholder(const Listing *listing, Rect area, const char *if_empty) {
    rect_cut_left(&area, GAP);
    if (listing->refusal.text[0])
        draw_paragraph(&area, attr(STYLE_WARNING), listing->refusal.text);
    else if (!listing->answer.arena)
        draw_paragraph(&area, attr(STYLE_FAINT), "Asking the server...");
    else if (listing->total == 0)
        draw_paragraph(&area, attr(STYLE_PLAIN), if_empty);
}

Attr listing_begin_row(Pen *pen, bool selected, Style style) {
    pen_write(pen, attr(STYLE_ACCENT), selected ? glyph("▸ ", "> ") : "  ");
    Pen bar = *pen;
    pen_repeat(&bar, attr(STYLE_SELECTED), " ", selected ? bar.width : 0);
    return attr(selected ? STYLE_SELECTED : style);
}

void pen_field(Pen *pen, Attr with, int columns, const char *text) {
    Pen field = pen_cut_right(pen, columns);
    pen_write(&field, with, text);
    pen_cut_right(pen, GAP);
}

void pen_number_field(Pen *pen, Attr with, int columns, const char *text) {
    Pen field = pen_cut_right(pen, columns);
    pen_write_right(&field, with, text);
    pen_cut_right(pen, 1);
}
