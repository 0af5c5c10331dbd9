#include "client/tui/screens/event/list.h"

#include "client/core/event_words.h"
#include "client/tui/screens/event/events.h"
#include "client/tui/screens/event/page.h"

enum { WIDE_FROM = 72, MEDIUM_FROM = 52 };
enum {
    FORMAT_COLUMNS = 11,
    LONG_FORMAT_COLUMNS = 18,
    WIDER_FROM = 90,
    TIME_COLUMNS = 19,
    NARROW_TIME_COLUMNS = 15,
    PART_COLUMNS = 18
};

static void draw_columns(Pen pen, Attr with, const char *const texts[4]) {
    enum { NAME, FORMAT, TIME, PART };
    int width = pen.width;
    if (width >= MEDIUM_FROM)
        pen_field(&pen, with, PART_COLUMNS, texts[PART]);
    pen_field(&pen, with, width >= MEDIUM_FROM ? TIME_COLUMNS : NARROW_TIME_COLUMNS, texts[TIME]);
    if (width >= WIDE_FROM)
        pen_field(&pen, with, width >= WIDER_FROM ? LONG_FORMAT_COLUMNS : FORMAT_COLUMNS,
                  texts[FORMAT]);
    pen_write(&pen, with, texts[NAME]);
}

void event_list_draw_row(const Ui *ui, Pen pen, const EventSummary *event, bool selected) {
    Style style = event->state == EVENT_CLOSED ? STYLE_FAINT : STYLE_PLAIN;
    Attr with = listing_begin_row(&pen, selected, event->can_play ? STYLE_GOOD : style);
    draw_columns(pen, with,
                 (const char *[]){event->name, event_format(event->format)->title,
                                  event_time_words(event, client_date(&ui->client)).text,
                                  event_part_words(event).text});
}

static uint32_t draw(Ui *ui, Rect area, Hints *hints) {
    Listing *listing = events_list();
    const EventList *list = &listing->answer.events;
    area = listing_draw_frame(&ui->client, area, "Events", "The competitions on this server.");
    Pen pen = pen_next_row(&area);
    Attr faint = listing_begin_row(&pen, false, STYLE_FAINT);
    draw_columns(pen, faint, (const char *[]){"Name", "Format", "When", "You"});

    Rect foot = rect_cut_bottom(&area, 1);
    listing_lay_out(listing, area.height);
    listing_draw_placeholder(listing, area,
                             "There is none yet. A host makes one with mazerace event create.");
    for (uint32_t i = 0; i < list->events_count; i++)
        event_list_draw_row(ui, pen_next_row(&area), &list->events[i],
                            list->offset + i == listing->cursor);
    listing_draw_rule(listing, pen_next_row(&foot));

    if (listing->total > 0)
        hints_add(hints, ACTION_CONFIRM, "open");
    if (listing->total > listing->page_rows)
        hints_add(hints, ACTION_RIGHT, "page");
    hints_add(hints, ACTION_BACK, "back");
    return events_refresh_list(ui);
}

static void act(Ui *ui, Action action) {
    Listing *listing = events_list();
    const EventList *list = &listing->answer.events;
    uint32_t row = listing->cursor - list->offset;
    if (action == ACTION_CONFIRM && row < list->events_count)
        event_page_open(ui, list->events[row].id);
    else if (action == ACTION_BACK)
        ui->app->close(ui);
    else
        listing_act(listing, action);
}

const Screen EVENT_LIST_SCREEN = {
    .act = act, .draw = draw, .claims = CLAIM_PAGING, .help = &EVENT_HELP};
