/* The league table of the season that an event counts in, with your own row always in sight. */
#include <string.h>

#include "client/core/event_words.h"
#include "client/tui/screens/event/tabs.h"

enum { PLACE_COLUMNS = 4, NAME_COLUMNS = 26, FIGURE_COLUMNS = 6, EVENT_COLUMNS = 4 };
enum { WIDE_FROM = 50, LEAST_ROWS = 8, FRESH_MS = 5000 };

static Listing listing;

bool event_season_take(Message *message) {
    ListingResult result = listing_take(&listing, message, MSG_GET_SEASON, MSG_SEASON);
    if (result == LISTING_NEW_PAGE)
        listing.total = message->season.total;
    return result != LISTING_OTHER_MESSAGE;
}

void event_season_free(void) {
    listing_reset(&listing);
}

/* Either all events get a column or none does, since a few would not add up to the points. */
static void draw_events(Pen *pen, Attr with, const SeasonPage *season, const SeasonRow *row) {
    if ((int)season->events_count * (EVENT_COLUMNS + 1) > pen->width - PLACE_COLUMNS - NAME_COLUMNS)
        return;
    for (uint32_t i = season->events_count; i-- > 0;) {
        Optional points = row && i < row->results_count ? row->results[i].points : (Optional){0};
        bool is_this = strcmp(season->events[i].id, events_selected()) == 0;
        pen_number_field(pen, with, EVENT_COLUMNS,
                         row       ? event_figure_words(points).text
                         : is_this ? "This"
                                   : formatted("[%u]", i + 1).text);
    }
}

/* Without a row, this draws the headings. */
static void draw_row(Pen pen, const SeasonPage *season, const SeasonRow *row, bool selected) {
    bool own = row && season->own && strcmp(season->own->name, row->name) == 0;
    Attr with = listing_begin_row(&pen, selected,
                                  !row  ? STYLE_FAINT
                                  : own ? STYLE_GOOD
                                        : STYLE_PLAIN);
    bool wide = pen.width >= WIDE_FROM;
    pen_number_field(&pen, with, FIGURE_COLUMNS,
                     row ? formatted("%u", row->points).text : "Points");
    if (wide)
        pen_number_field(&pen, with, FIGURE_COLUMNS,
                         row ? formatted("%u", row->wins).text : "Wins");
    draw_events(&pen, with, season, row);
    pen_printf(&pen, with, "%*s  %s%s", PLACE_COLUMNS, row ? formatted("%u", row->place).text : "#",
               row ? row->name : "Name", own ? " (you)" : "");
}

static void draw_title(Pen pen, const SeasonPage *season, const char *name) {
    uint32_t closed = 0;
    for (uint32_t i = 0; i < season->events_count; i++)
        closed += season->events[i].state == EVENT_CLOSED;
    pen_skip(&pen, 2);
    pen_write(&pen, attr(STYLE_STRONG), name);
    if (season->events_count > 0)
        pen_printf(&pen, attr(STYLE_FAINT), ", after %u of %u", closed, season->events_count);
}

static void draw(EventView *view, Rect area, Hints *hints) {
    Client *client = &view->ui->client;
    const SeasonPage *season = &listing.answer.season;
    const char *name = view->page->summary.season;
    draw_title(pen_next_row(&area), season, name);
    draw_row(pen_next_row(&area), season, NULL, false);
    Rect foot = rect_cut_bottom(&area, 2);
    Text rule = season->rule ? as_sentence(season->rule) : (Text){""};
    int rule_rows = season->rule ? paragraph_rows(rule.text, area.width) : 0;
    Rect below = rect_cut_bottom(&area, area.height >= rule_rows + LEAST_ROWS ? rule_rows : 0);
    draw_paragraph(&below, attr(STYLE_FAINT), rule.text);
    listing_lay_out(&listing, area.height);
    if (listing_wants_fresh_page(&listing, client, FRESH_MS))
        client_send(client,
                    &(Message){MSG_GET_SEASON, .get_season = {name, listing.asked_offset.value}});
    listing_draw_placeholder(&listing, area, "Nobody has points until an event has closed.");
    for (uint32_t i = 0; i < season->rows_count && area.height > 0; i++)
        draw_row(pen_next_row(&area), season, &season->rows[i],
                 season->offset + i == listing.cursor);
    listing_draw_rule(&listing, pen_next_row(&foot));
    if (season->own)
        draw_row(pen_next_row(&foot), season, season->own, false);
    if (listing.total > listing.page_rows)
        hints_add(hints, ACTION_RIGHT, "page");
}

static bool act(EventView *view, Action action) {
    (void)view;
    listing_act(&listing, action);
    return false;
}

const EventTab SEASON_TAB = {"Season", draw, act};
