/* One entrant's runs in an event, the latest first, with what became of each. */
#include <string.h>

#include "base/text.h"
#include "client/core/event_words.h"
#include "client/tui/screens/event/tabs.h"
#include "client/tui/screens/records/replay.h"

enum { WIDE_FROM = 64, RESULT_COLUMNS = 12, TIME_COLUMNS = 9, DATE_COLUMNS = 16, NOTE_ROWS = 2 };
enum { FRESH_MS = 2000 };

static Listing listing;
static char entrant[NAME_SIZE];

void event_runs_show(EventView *view, const char *name) {
    text_copy(entrant, sizeof entrant, name);
    listing_reset(&listing);
    view->tab = TAB_RUNS;
}

bool event_runs_take(Message *message) {
    ListingResult result = listing_take(&listing, message, MSG_GET_EVENT_RUNS, MSG_EVENT_RUNS);
    if (result == LISTING_NEW_PAGE)
        listing.total = message->event_runs.total;
    return result != LISTING_OTHER_MESSAGE;
}

void event_runs_free(void) {
    listing_reset(&listing);
}

static const EventRun *selected_run(void) {
    const EventRuns *runs = &listing.answer.event_runs;
    uint32_t index = listing.cursor - runs->offset;
    return index < runs->runs_count ? &runs->runs[index] : NULL;
}

static void draw_columns(Pen pen, Attr with, const char *const texts[4]) {
    enum { TITLE, DATE, TIME, RESULT };
    bool wide = pen.width >= WIDE_FROM;
    pen_field(&pen, with, RESULT_COLUMNS, texts[RESULT]);
    pen_number_field(&pen, with, TIME_COLUMNS, texts[TIME]);
    if (wide)
        pen_field(&pen, with, DATE_COLUMNS, texts[DATE]);
    pen_write(&pen, with, texts[TITLE]);
}

static void draw_row(Pen pen, const EventRun *run, bool selected) {
    bool is_void = run->status == RUN_INTERRUPTED || run->status == RUN_DISQUALIFIED;
    Attr with = listing_begin_row(&pen, selected, is_void ? STYLE_WARNING : STYLE_PLAIN);
    Text title = formatted("%s%s", run->title, run->over_ssh.value ? ", over ssh" : "");
    draw_columns(pen, with,
                 (const char *[]){title.text, date_minute(run->date).text,
                                  event_result_words(run->time_ms).text,
                                  RUN_STATUS_NAMES[run->status]});
}

static void draw_note(const EventRun *run, Rect area) {
    Text note = {"Replays and maze IDs are published at the close."};
    bool is_void = run->status == RUN_INTERRUPTED || run->status == RUN_DISQUALIFIED;
    if (run->status == RUN_DISQUALIFIED)
        note = formatted("Disqualified: %s", run->reason ? run->reason : "no reason was given");
    else if (run->status == RUN_INTERRUPTED)
        note = formatted("The server stopped during this run, so it was given back.");
    else if (run->reason)
        note = as_sentence(run->reason);
    else if (run->outage_ms.set)
        note = formatted("The server was away for %.1f s of this run.", run->outage_ms.value / 1e3);
    else if (run->maze)
        note = formatted("Maze %s", run->maze);
    draw_paragraph(&area, attr(is_void ? STYLE_WARNING : STYLE_FAINT), note.text);
}

static bool has_replays(const EventPage *page) {
    return page->secret || page->summary.can_watch_runs.value;
}

static void draw(EventView *view, Rect area, Hints *hints) {
    Client *client = &view->ui->client;
    const EventRuns *runs = &listing.answer.event_runs;
    Text whose =
        strcmp(entrant, client->name) == 0 ? (Text){"Your runs"} : formatted("Runs of %s", entrant);
    Pen pen = pen_next_row(&area);
    Attr faint = listing_begin_row(&pen, false, STYLE_FAINT);
    draw_columns(pen, faint, (const char *[]){whose.text, "Began (UTC)", "Time", "Result"});

    Rect foot = rect_cut_bottom(&area, 1 + NOTE_ROWS);
    listing_lay_out(&listing, area.height);
    if (listing_wants_fresh_page(&listing, client, FRESH_MS))
        client_send(client,
                    &(Message){MSG_GET_EVENT_RUNS,
                               .event_request = {events_selected(), .offset = listing.asked_offset,
                                                 .name = entrant}});
    listing_draw_placeholder(&listing, area, "None so far.");
    for (uint32_t i = 0; i < runs->runs_count && area.height > 0; i++)
        draw_row(pen_next_row(&area), &runs->runs[i], runs->offset + i == listing.cursor);
    listing_draw_rule(&listing, pen_next_row(&foot));
    const EventRun *run = selected_run();
    if (run)
        draw_note(run, foot);
    if (run && has_replays(view->page))
        hints_add(hints, ACTION_CONFIRM, "replay");
    if (listing.total > listing.page_rows)
        hints_add(hints, ACTION_RIGHT, "page");
}

static bool act(EventView *view, Action action) {
    const EventRun *run = selected_run();
    listing_act(&listing, action);
    if (action != ACTION_CONFIRM || !run)
        return false;
    if (run->status == RUN_INTERRUPTED)
        ui_toast(view->ui, "an interrupted run has no replay");
    else if (!has_replays(view->page))
        ui_toast(view->ui, "replays are published at the close");
    else
        replay_watch(view->ui, run->run, run->name);
    return true;
}

const EventTab RUNS_TAB = {"Runs", draw, act};
