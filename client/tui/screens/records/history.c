/* Your games, the latest first, or your best on each leaderboard. */
#include "base/duration.h"
#include "client/tui/app.h"
#include "client/tui/widgets/standings.h"

enum { WIDE_FROM = 70, WHEN_COLUMNS = 18, MODE_COLUMNS = 6, TIME_COLUMNS = 9, PLACE_COLUMNS = 11 };

void history_open(App *app) {
    listing_reset(&app->records.games);
    app_open(app, &HISTORY_SCREEN);
}

static void draw_columns(Pen pen, Attr with, bool wide, const char *const texts[5]) {
    enum { WHEN, MODE, BOARD, TIME, PLACE };
    if (wide) {
        pen_number_field(&pen, with, PLACE_COLUMNS, texts[PLACE]);
        pen_column(&pen, with, WHEN_COLUMNS, texts[WHEN]);
    }
    pen_number_field(&pen, with, TIME_COLUMNS, texts[TIME]);
    pen_column(&pen, with, MODE_COLUMNS - !wide, texts[MODE]);
    pen_write(&pen, with, texts[BOARD]);
}

static Problem place_of(const HistoryRow *row, bool among_bests) {
    Problem place = {""};
    if (!row->ranked)
        problem_set(&place, "unranked");
    else if (row->place.set && (among_bests || row->out_of > 1))
        problem_set(&place, "%u of %u", row->place.value, row->out_of);
    return place;
}

static void draw_row(Pen pen, const HistoryRow *row, bool among_bests, bool selected) {
    bool wide = pen.room >= WIDE_FROM;
    Attr with = listing_begin_row(&pen, selected, row->time_ms.set ? STYLE_PLAIN : STYLE_FAINT);
    Outcome outcome = standing_outcome(&(Standing){row->status, .time_ms = row->time_ms});
    draw_columns(pen, with, wide,
                 (const char *[]){
                     date_minute(row->date).text, row->board.mode ? row->board.mode : "",
                     board_title(&row->board).text, outcome.text, place_of(row, among_bests).text});
}

/* NULL while its page has not come. */
static const HistoryRow *selected_row(const Listing *listing) {
    const History *history = &listing->answer.history;
    uint32_t row = listing->cursor - history->offset;
    return row < history->rows_count ? &history->rows[row] : NULL;
}

/* The selected game's particulars, of which a narrow row has left out the place. */
static void draw_foot(Pen pen, const Listing *listing, bool among_bests) {
    const HistoryRow *row = selected_row(listing);
    bool wide = pen.room >= WIDE_FROM;
    listing_draw_page_number(listing, &pen);
    if (row && wide)
        pen_printf(&pen, attr(STYLE_FAINT), "par %s, %s", duration_exact(row->par_ms).text,
                   board_rules(&row->board).text);
    else if (row)
        pen_printf(&pen, attr(STYLE_FAINT), "%s  %s", date_day(row->date).text,
                   place_of(row, among_bests).text);
}

static uint32_t draw(App *app, Rect area, Hints *hints) {
    Listing *listing = &app->records.games;
    const History *history = &listing->answer.history;
    bool bests = app->records.shows_bests;
    area = listing_draw_frame(app, area, "Your games", app->client.name);
    hints_add(hints, ACTION_BACK, "back");
    if (app->client.is_guest) {
        draw_paragraph(&area, attr(STYLE_PLAIN),
                       "A guest has no history. Play under a name of your own, with --name NAME.");
        return 0;
    }
    Pen pen = pen_next_row(&area);
    pen_tab(&pen, "history", !bests);
    pen_tab(&pen, "bests", bests);
    pen = pen_next_row(&area);
    Attr faint = listing_begin_row(&pen, false, STYLE_FAINT);
    draw_columns(pen, faint, area.width >= WIDE_FROM,
                 (const char *[]){"When (UTC)", "Mode", "Board", "Time", bests ? "Rank" : "Place"});

    Rect foot = rect_cut_bottom(&area, 1);
    uint32_t first = listing_lay_out(listing, area.height);
    if (listing_wants_page(listing, app))
        client_send(&app->client, &(Message){MSG_GET_HISTORY, .get_history = {NULL, bests, first,
                                                                              listing->page_rows}});
    listing_draw_absence(listing, area,
                         bests ? "Finish a ranked game, and your best shows here."
                               : "You have not played here yet.");
    for (uint32_t i = 0; i < history->rows_count; i++)
        draw_row(pen_next_row(&area), &history->rows[i], bests,
                 history->offset + i == listing->cursor);
    draw_foot(pen_next_row(&foot), listing, bests);

    hints_add(hints, ACTION_SWITCH, bests ? "history" : "bests");
    if (listing->total > 0) {
        hints_add(hints, ACTION_CONFIRM, "watch");
        hints_add(hints, ACTION_BOARDS, "its board");
    }
    if (listing->total > listing->page_rows)
        hints_add(hints, ACTION_RIGHT, "page");
    return 0;
}

static void act(App *app, Action action) {
    Records *records = &app->records;
    const HistoryRow *row = selected_row(&records->games);
    if (action == ACTION_CONFIRM && row) {
        records_watch(app, row->run, app->client.name);
    } else if (action == ACTION_BOARDS && row) {
        board_open_described(app, &row->board);
    } else if (action == ACTION_BACK) {
        app_close(app);
    } else if (action == ACTION_SWITCH) {
        records->shows_bests = !records->shows_bests;
        listing_reset(&records->games);
    } else {
        listing_act(&records->games, action);
    }
}

const Screen HISTORY_SCREEN = {draw, act, .claims = CLAIM_PAGING | CLAIM(ACTION_BOARDS),
                               .help = &RECORDS_HELP};
