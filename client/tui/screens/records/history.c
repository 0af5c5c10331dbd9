#include "client/tui/screens/records/history.h"

#include "base/duration.h"
#include "client/tui/screens/records/chasing.h"
#include "client/tui/screens/records/leaderboard.h"
#include "client/tui/screens/records/replay.h"
#include "client/tui/screens/records/stats.h"
#include "client/tui/widgets/listing.h"
#include "client/tui/widgets/standings.h"

enum { WIDE_FROM = 70, WHEN_COLUMNS = 18, MODE_COLUMNS = 6, TIME_COLUMNS = 12, PLACE_COLUMNS = 11 };

static Listing listing;
static bool shows_bests;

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

static Text place_of(const HistoryRow *row) {
    if (row->event && row->event->disqualified_count > 0)
        return (Text){"ruled out"};
    if (!row->ranked && !row->event)
        return formatted("%s", row->struck.value ? "struck"
                               : row->held.value ? "held"
                                                 : "unranked");
    bool has_place = row->place.set && (shows_bests || row->out_of > 1);
    return has_place ? formatted("%u of %u", row->place.value, row->out_of) : (Text){""};
}

static void draw_row(Pen pen, const HistoryRow *row, bool selected) {
    bool wide = pen.width >= WIDE_FROM;
    Attr with = listing_begin_row(&pen, selected, row->time_ms.set ? STYLE_PLAIN : STYLE_FAINT);
    Text outcome = standing_outcome(&(Standing){row->status, .time_ms = row->time_ms});
    if (row->folded.set)
        outcome = formatted("%s %s%u", outcome.text, glyph("×", "x"), row->folded.value);
    Text title = row->event ? formatted("%s: %s", row->event->name, row->event->title)
                            : formatted("%s", board_title(&row->board).text);
    draw_columns(pen, with, wide,
                 (const char *[]){date_minute(row->date).text,
                                  row->board.mode ? row->board.mode : "", title.text, outcome.text,
                                  place_of(row).text});
}

/* Returns NULL until the cursor's page has come. */
static const HistoryRow *selected_row(void) {
    const History *history = &listing.answer.history;
    uint32_t row = listing.cursor - history->offset;
    return row < history->rows_count ? &history->rows[row] : NULL;
}

/* Gives details of the selected game. In a narrow window they are those that its row left out. */
static void draw_foot(Pen pen) {
    const HistoryRow *row = selected_row();
    bool wide = pen.width >= WIDE_FROM;
    listing_draw_page_number(&listing, &pen);
    if (row && wide)
        pen_printf(&pen, attr(STYLE_FAINT), "par %s, %s%s", duration_exact(row->par_ms).text,
                   board_rules(&row->board).text, row->over_ssh.value ? ", over ssh" : "");
    else if (row)
        pen_printf(&pen, attr(STYLE_FAINT), "%s  %s", date_day(row->date).text, place_of(row).text);
}

static uint32_t draw(Ui *ui, Rect area, Hints *hints) {
    const History *history = &listing.answer.history;
    area = listing_draw_frame(&ui->client, area, "Your games", ui->client.name);
    hints_add(hints, ACTION_BACK, "back");
    if (ui->client.is_guest) {
        draw_paragraph(&area, attr(STYLE_PLAIN),
                       "A guest has no history. Play under a name of your own.");
        return 0;
    }
    Pen pen = pen_next_row(&area);
    pen_tab(&pen, "history", !shows_bests);
    pen_tab(&pen, "bests", shows_bests);
    pen = pen_next_row(&area);
    Attr faint = listing_begin_row(&pen, false, STYLE_FAINT);
    draw_columns(
        pen, faint, area.width >= WIDE_FROM,
        (const char *[]){"When (UTC)", "Mode", "Board", "Time", shows_bests ? "Rank" : "Place"});

    Rect foot = rect_cut_bottom(&area, 1);
    uint32_t first = listing_lay_out(&listing, area.height);
    if (listing_wants_page(&listing, &ui->client))
        client_send(
            &ui->client,
            &(Message){MSG_GET_HISTORY, .get_history = {NULL, shows_bests, first, listing.page_rows,
                                                        .averages = some(true), .fold = some(true),
                                                        .events = some(true)}});
    listing_draw_placeholder(&listing, area,
                             shows_bests ? "Finish a ranked game, and your best shows here."
                                         : "You have not played here yet.");
    for (uint32_t i = 0; i < history->rows_count; i++)
        draw_row(pen_next_row(&area), &history->rows[i], history->offset + i == listing.cursor);
    draw_foot(pen_next_row(&foot));

    hints_add(hints, ACTION_SWITCH, shows_bests ? "history" : "bests");
    if (listing.total > 0) {
        hints_add(hints, ACTION_CONFIRM, "watch");
        hints_add(hints, ACTION_BOARDS, "its board");
    }
    hints_add(hints, ACTION_STATS, "statistics");
    if (listing.total > listing.page_rows)
        hints_add(hints, ACTION_RIGHT, "page");
    return 0;
}

static void act(Ui *ui, Action action) {
    const HistoryRow *row = selected_row();
    if (action == ACTION_CONFIRM && row) {
        replay_watch(ui, row->run, ui->client.name);
    } else if (action == ACTION_BOARDS && row) {
        leaderboard_open_described(ui, &row->board);
    } else if (action == ACTION_GHOST && row) {
        chasing_begin(ui, row->run, ui->client.name, ui_toast);
    } else if (action == ACTION_STATS) {
        ui->app->open(ui, &STATS_SCREEN);
    } else if (action == ACTION_BACK) {
        ui->app->close(ui);
    } else if (action == ACTION_SWITCH) {
        shows_bests = !shows_bests;
        listing_reset(&listing);
    } else {
        listing_act(&listing, action);
    }
}

static bool take(Ui *ui, Message *message) {
    (void)ui;
    ListingResult result = listing_take(&listing, message, MSG_GET_HISTORY, MSG_HISTORY);
    if (result == LISTING_NEW_PAGE)
        listing.total = message->history.total;
    return result != LISTING_OTHER_MESSAGE;
}

static void leave(void) {
    listing_reset(&listing);
}

const Screen HISTORY_SCREEN = {.act = act,
                               .message = take,
                               .draw = draw,
                               .leave = leave,
                               .claims = CLAIM_PAGING | CLAIM(ACTION_BOARDS) | CLAIM(ACTION_STATS) |
                                         CLAIM(ACTION_GHOST),
                               .help = &RECORDS_HELP};
