/* Every event of the server, those that are not over first. */
#include "client/core/event_words.h"
#include "client/tui/app.h"

enum { WIDE_FROM = 72, MEDIUM_FROM = 52 };
enum { FORMAT_COLUMNS = 11, TIME_COLUMNS = 19, NARROW_TIME_COLUMNS = 15, PART_COLUMNS = 18 };

void events_open_list(App *app) {
    app_open(app, &EVENTS_SCREEN);
}

static void draw_columns(Pen pen, Attr with, const char *const texts[4]) {
    enum { NAME, FORMAT, TIME, PART };
    int width = pen.room;
    if (width >= MEDIUM_FROM)
        pen_field(&pen, with, PART_COLUMNS, texts[PART]);
    pen_field(&pen, with, width >= MEDIUM_FROM ? TIME_COLUMNS : NARROW_TIME_COLUMNS, texts[TIME]);
    if (width >= WIDE_FROM)
        pen_field(&pen, with, FORMAT_COLUMNS, texts[FORMAT]);
    pen_write(&pen, with, texts[NAME]);
}

void events_draw_row(const App *app, Pen pen, const EventSummary *event, bool selected) {
    Style style = event->state == EVENT_CLOSED ? STYLE_FAINT : STYLE_PLAIN;
    Attr with = listing_begin_row(&pen, selected, event->can_play ? STYLE_GOOD : style);
    draw_columns(pen, with,
                 (const char *[]){event->name, event_kind_words(event->format),
                                  event_time_words(event, client_date(&app->client)).text,
                                  event_part_words(event).text});
}

static uint32_t draw(App *app, Rect area, Hints *hints) {
    Listing *listing = &app->events.list;
    const EventList *list = &listing->answer.events;
    area = listing_draw_frame(app, area, "Events", "The competitions on this server.");
    Pen pen = pen_next_row(&area);
    Attr faint = listing_begin_row(&pen, false, STYLE_FAINT);
    draw_columns(pen, faint, (const char *[]){"Name", "Format", "When", "You"});

    Rect foot = rect_cut_bottom(&area, 1);
    listing_lay_out(listing, area.height);
    listing_draw_absence(listing, area,
                         "There is none yet. A host makes one with mazerace event create.");
    for (uint32_t i = 0; i < list->events_count; i++)
        events_draw_row(app, pen_next_row(&area), &list->events[i],
                        list->offset + i == listing->cursor);
    listing_draw_rule(listing, pen_next_row(&foot));

    if (listing->total > 0)
        hints_add(hints, ACTION_CONFIRM, "open");
    if (listing->total > listing->page_rows)
        hints_add(hints, ACTION_RIGHT, "page");
    hints_add(hints, ACTION_BACK, "back");
    return events_refresh_list(app);
}

static void act(App *app, Action action) {
    Listing *listing = &app->events.list;
    const EventList *list = &listing->answer.events;
    uint32_t row = listing->cursor - list->offset;
    if (action == ACTION_CONFIRM && row < list->events_count)
        events_open_page(app, list->events[row].id);
    else if (action == ACTION_BACK)
        app_close(app);
    else
        listing_act(listing, action);
}

const Screen EVENTS_SCREEN = {draw, act, .claims = CLAIM_PAGING, .help = &EVENT_HELP};
