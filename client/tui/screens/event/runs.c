/* One entrant's runs in an event, the latest first, with what became of each. */
#include <string.h>

#include "base/text.h"
#include "client/core/event_words.h"
#include "client/tui/screens/event/tabs.h"

enum { WIDE_FROM = 64, RESULT_COLUMNS = 12, TIME_COLUMNS = 9, DATE_COLUMNS = 16, NOTE_ROWS = 2 };

void event_runs_show(App *app, const char *name) {
    Events *events = &app->events;
    text_copy(events->runs_of, sizeof events->runs_of, name);
    listing_reset(&events->runs);
    events->tab = TAB_RUNS;
}

static const EventRun *selected_run(const App *app) {
    const EventRuns *runs = &app->events.runs.answer.event_runs;
    uint32_t index = app->events.runs.cursor - runs->offset;
    return index < runs->runs_count ? &runs->runs[index] : NULL;
}

static void draw_columns(Pen pen, Attr with, const char *const texts[4]) {
    enum { TITLE, DATE, TIME, RESULT };
    bool wide = pen.room >= WIDE_FROM;
    pen_field(&pen, with, RESULT_COLUMNS, texts[RESULT]);
    pen_number_field(&pen, with, TIME_COLUMNS, texts[TIME]);
    if (wide)
        pen_field(&pen, with, DATE_COLUMNS, texts[DATE]);
    pen_write(&pen, with, texts[TITLE]);
}

static void draw_row(Pen pen, const EventRun *run, bool selected) {
    bool is_void = run->status == RUN_INTERRUPTED || run->status == RUN_DISQUALIFIED;
    Attr with = listing_begin_row(&pen, selected, is_void ? STYLE_WARNING : STYLE_PLAIN);
    draw_columns(pen, with,
                 (const char *[]){run->title, date_minute(run->date).text,
                                  event_result_words(run->time_ms).text,
                                  RUN_STATUS_NAMES[run->status]});
}

static void draw_note(const EventRun *run, Rect area) {
    Problem note = {"Replays and maze IDs are published at the close."};
    bool is_void = run->status == RUN_INTERRUPTED || run->status == RUN_DISQUALIFIED;
    if (run->status == RUN_DISQUALIFIED)
        problem_set(&note, "Disqualified: %s", run->reason ? run->reason : "no reason was given");
    else if (run->status == RUN_INTERRUPTED)
        problem_set(&note, "The server stopped during this run, so it was given back.");
    else if (run->maze)
        problem_set(&note, "Maze %s", run->maze);
    draw_paragraph(&area, attr(is_void ? STYLE_WARNING : STYLE_FAINT), note.text);
}

static void draw(App *app, const EventPage *page, Rect area, Hints *hints) {
    Listing *listing = &app->events.runs;
    const EventRuns *runs = &listing->answer.event_runs;
    Problem whose = {"Your runs"};
    if (strcmp(app->events.runs_of, app->client.name) != 0)
        problem_set(&whose, "Runs of %s", app->events.runs_of);
    Pen pen = pen_next_row(&area);
    Attr faint = listing_begin_row(&pen, false, STYLE_FAINT);
    draw_columns(pen, faint, (const char *[]){whose.text, "Began (UTC)", "Time", "Result"});

    Rect foot = rect_cut_bottom(&area, 1 + NOTE_ROWS);
    listing_lay_out(listing, area.height);
    events_refresh_runs(app);
    listing_draw_absence(listing, area, "None so far.");
    for (uint32_t i = 0; i < runs->runs_count && area.height > 0; i++)
        draw_row(pen_next_row(&area), &runs->runs[i], runs->offset + i == listing->cursor);
    listing_draw_rule(listing, pen_next_row(&foot));
    const EventRun *run = selected_run(app);
    if (run)
        draw_note(run, foot);
    if (run && page->secret)
        hints_add(hints, ACTION_CONFIRM, "replay");
    if (listing->total > listing->page_rows)
        hints_add(hints, ACTION_RIGHT, "page");
}

static bool act(App *app, const EventPage *page, Action action) {
    const EventRun *run = selected_run(app);
    listing_act(&app->events.runs, action);
    if (action != ACTION_CONFIRM || !run)
        return false;
    if (run->status == RUN_INTERRUPTED)
        app_toast(app, "an interrupted run has no replay");
    else if (!page->secret)
        app_toast(app, "replays are published at the close");
    else
        records_watch(app, run->run, run->name);
    return true;
}

const EventTab RUNS_TAB = {"Runs", draw, act};
