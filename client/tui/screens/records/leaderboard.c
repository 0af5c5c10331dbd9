#include "client/tui/screens/records/leaderboard.h"

#include "base/duration.h"
#include "client/core/average_words.h"
#include "client/tui/screens/records/chasing.h"
#include "client/tui/screens/records/replay.h"
#include "client/tui/screens/records/reporting.h"
#include "client/tui/widgets/listing.h"

enum { WIDE_FROM = 60, RUNS_COLUMNS = 66, PLACE_COLUMNS = 8, NARROW_PLACE_COLUMNS = 4 };
enum { TIME_COLUMNS = 11, NARROW_TIME_COLUMNS = 9, DAY_COLUMNS = 10, NOTE_COLUMNS = 7 };

static const Hint HELP_KEYS[] = {
    {ACTION_UP, "row above"},
    {ACTION_DOWN, "row below"},
    {ACTION_LEFT, "page before"},
    {ACTION_RIGHT, "next page"},
    {ACTION_FIRST, "first row"},
    {ACTION_LAST, "last row"},
    {ACTION_BACK, "back"},
    {ACTION_CONFIRM, "open, or watch"},
    {ACTION_GHOST, "race a row's ghost"},
    {ACTION_SWITCH, "mode; games or bests"},
    {ACTION_BOTS, "people or bots"},
    {ACTION_HISTORY, "your games and bests"},
    {ACTION_BOARDS, "a game's leaderboard"},
    {ACTION_STATS, "your statistics"},
    {ACTION_REPORT, "report a run or name"},
    {ACTION_HELP, "this help"},
    {ACTION_QUIT, "quit"},
};

const Help RECORDS_HELP = {
    HELP_KEYS, COUNT_OF(HELP_KEYS),
    "First sight boards are of secret mazes with equal par. The daily maze ranks first attempts "
    "only. A set seed board is of one maze, which anyone can learn. An average is the mean of five "
    "first sight runs, without the best and the worst.",
    "Each player has one row. Equal times share a place, and the earlier one is listed first."};

static const ModeId TABS[MODE_COUNT] = {MODE_SOLO, MODE_RACE, MODE_RUINS, MODE_COOP};

static Leaderboard shown;
static Listing listing;
static BoardFilter filter;

BoardFilter *board_filter(void) {
    return &filter;
}

void board_filter_draw(Pen pen) {
    for (size_t i = 0; i < MODE_COUNT; i++) {
        const Mode *mode = &MODES[TABS[i]];
        pen_tab(&pen, mode->name, mode->id == filter.mode);
    }
    pen_skip(&pen, 2);
    pen_tab(&pen, "people", !filter.bots);
    pen_tab(&pen, "bots", filter.bots);
}

bool board_filter_act(Action action) {
    size_t tab = 0;
    while (TABS[tab] != filter.mode)
        tab++;
    filter.mode = TABS[(tab + (action == ACTION_SWITCH)) % MODE_COUNT];
    filter.bots ^= action == ACTION_BOTS;
    return action == ACTION_SWITCH || action == ACTION_BOTS;
}

void leaderboard_open(Ui *ui, const Leaderboard *board) {
    shown = *board;
    filter = (BoardFilter){board->mode->id, board->bots};
    ui->app->open(ui, &LEADERBOARD_SCREEN);
}

void leaderboard_open_described(Ui *ui, const BoardOptions *options) {
    Leaderboard board;
    Problem problem;
    if (leaderboard_choose(&board, options, client_date(&ui->client), &problem))
        leaderboard_open(ui, &board);
    else
        ui_toast(ui, problem.text);
}

static void draw_columns(Pen pen, Attr with, bool wide, const char *const texts[5]) {
    enum { PLACE, NAME, TIME, DAY, NOTE };
    if (wide) {
        pen_field(&pen, with, NOTE_COLUMNS, texts[NOTE]);
        pen_field(&pen, with, DAY_COLUMNS, texts[DAY]);
    }
    pen_number_field(&pen, with, wide ? TIME_COLUMNS : NARROW_TIME_COLUMNS, texts[TIME]);
    pen_printf(&pen, with, "%*s  ", (wide ? PLACE_COLUMNS : NARROW_PLACE_COLUMNS) - 1,
               texts[PLACE]);
    pen_write(&pen, with, texts[NAME]);
}

static void draw_row(Pen pen, const BoardRow *row, bool selected) {
    bool wide = pen.width >= WIDE_FROM;
    Attr with = listing_begin_row(&pen, selected, row->own ? STYLE_GOOD : STYLE_PLAIN);
    Text names = formatted("%s%s%s%s%s", row->flags.value && !wide ? "? " : "", row->name,
                           row->partner ? " & " : "", row->partner ? row->partner : "",
                           row->own ? " (you)" : "");
    draw_columns(pen, with, wide,
                 (const char *[]){formatted("%u", row->place).text, names.text,
                                  duration_exact(row->time_ms).text, date_day(row->date).text,
                                  row->flags.value      ? "flagged"
                                  : row->was_paused     ? "paused"
                                  : row->over_ssh.value ? "ssh"
                                                        : ""});
}

static void draw_own_row(Pen pen, const Ui *ui, const BoardPage *page) {
    if (page->own_count > 0)
        draw_row(pen, page->own, false);
    else if (ui->client.is_guest)
        pen_write(&pen, attr(STYLE_FAINT), "  As a guest, you are not ranked.");
    else if (!page->board.bots)
        pen_write(&pen, attr(STYLE_FAINT), "  You are not on this board yet.");
}

/* Returns NULL until the cursor's page has come. */
static const BoardRow *selected_row(void) {
    const BoardPage *page = &listing.answer.board;
    uint32_t row = listing.cursor - page->offset;
    return row < page->rows_count ? &page->rows[row] : NULL;
}

static void draw_runs(Rect area) {
    const BoardRow *row = selected_row();
    if (row)
        draw_paragraph(
            &area, attr(STYLE_FAINT),
            formatted("1-5 watch: %s", average_times(row->runs, row->runs_count).text).text);
}

/* It covers the end of the list that the cursor is not in, so that the pages keep their length. */
static void draw_why_flagged(Rect list, const BoardPage *page) {
    const BoardRow *row = selected_row();
    if (!row || !row->why_flagged)
        return;
    Text why = formatted("%s " FLAGS_ACCUSE_NOBODY, row->why_flagged);
    int rows = paragraph_rows(why.text, list.width), line = (int)(row - page->rows);
    bool fits_below = line < list.height - rows;
    if (!fits_below && line < rows)
        return;
    Rect note = fits_below ? rect_cut_bottom(&list, rows) : rect_cut_top(&list, rows);
    draw_clear(note);
    draw_paragraph(&note, attr(STYLE_FAINT), why.text);
}

static bool is_solo_only(void) {
    return shown.kind == BOARD_DAILY || shown.kind == BOARD_AVERAGE;
}

static Text describe(const BoardOptions *board, const BoardPage *page) {
    if (page->maze)
        return formatted("%s, %s", page->maze, board_rules(board).text);
    if (page->closes_at.set)
        return formatted("%s; until %s UTC", board_rules(board).text,
                         date_minute(page->closes_at.value).text);
    return formatted("%s", board_rules(board).text);
}

static uint32_t draw(Ui *ui, Rect area, Hints *hints) {
    const BoardPage *page = &listing.answer.board;
    BoardOptions board = leaderboard_describe(&shown);
    area = listing_draw_frame(&ui->client, area, board_title(&board).text,
                              describe(&board, page).text);
    board_filter_draw(pen_next_row(&area));
    Pen pen = pen_next_row(&area);
    Attr faint = listing_begin_row(&pen, false, STYLE_FAINT);
    draw_columns(pen, faint, area.width >= WIDE_FROM,
                 (const char *[]){"#", "Name", "Time", "Set on", ""});

    Rect foot = rect_cut_bottom(&area, 2);
    if (shown.kind == BOARD_AVERAGE)
        draw_runs(rect_cut_bottom(&area, area.width >= RUNS_COLUMNS ? 1 : 2));
    uint32_t first = listing_lay_out(&listing, area.height);
    if (listing_wants_page(&listing, &ui->client))
        client_send(&ui->client,
                    &(Message){MSG_GET_BOARD, .get_board = {board, first, listing.page_rows}});
    listing_draw_placeholder(&listing, area, "Nobody is on this board yet.");
    Rect list = area;
    for (uint32_t i = 0; i < page->rows_count; i++)
        draw_row(pen_next_row(&area), &page->rows[i], page->offset + i == listing.cursor);
    draw_why_flagged(list, page);
    listing_draw_rule(&listing, pen_next_row(&foot));
    if (listing.answer.arena)
        draw_own_row(pen_next_row(&foot), ui, page);

    if (listing.total > 0)
        hints_add(hints, ACTION_CONFIRM, "watch");
    if (listing.total > 0 && !shown.mode->has_roles)
        hints_add(hints, ACTION_GHOST, "race ghost");
    if (listing.total > listing.page_rows)
        hints_add(hints, ACTION_RIGHT, "page");
    if (!is_solo_only())
        hints_add(hints, ACTION_SWITCH, "mode");
    hints_add(hints, ACTION_BOTS, filter.bots ? "people" : "bots");
    hints_add(hints, ACTION_BACK, "back");
    if (listing.total > 0 && !ui->is_local)
        hints_add(hints, ACTION_REPORT, "report");
    return 0;
}

/* An average's own `run` is its last, which may have been a restart. */
static const char *fastest_run(const BoardRow *row) {
    AverageRun best = {some(UINT32_MAX), .run = row->run};
    for (uint32_t i = 0; i < row->runs_count; i++)
        if (row->runs[i].run && value_or(row->runs[i].time_ms, UINT32_MAX) < best.time_ms.value)
            best = row->runs[i];
    return best.run;
}

static void act(Ui *ui, Action action) {
    const BoardRow *row = selected_row();
    if (action == ACTION_CONFIRM && row) {
        replay_watch(ui, row->run, row->name);
    } else if (action == ACTION_GHOST && row) {
        chasing_begin(ui, fastest_run(row), row->name, ui_toast);
    } else if (action == ACTION_REPORT && row) {
        reporting_begin(ui, fastest_run(row), row->name);
    } else if (action == ACTION_BACK) {
        ui->app->close(ui);
    } else if (action == ACTION_SWITCH && is_solo_only()) {
        ui_toast(ui, shown.kind == BOARD_DAILY ? "the daily maze is played only solo"
                                               : "an average is played only solo");
    } else if (action == ACTION_SWITCH && shown.mode->has_levels) {
        ui_toast(ui, "the ruins are played only in co-op");
    } else if (board_filter_act(action)) {
        if (MODES[filter.mode].has_levels != shown.mode->has_levels)
            board_filter_act(action); /* The ruins have boards of their own. */
        shown.mode = &MODES[filter.mode];
        shown.bots = filter.bots;
        listing_reset(&listing);
    } else {
        listing_act(&listing, action);
    }
}

/* A number watches that run of an average. */
static bool press(Ui *ui, Key key) {
    const BoardRow *row = selected_row();
    uint32_t index = (uint32_t)key - '1';
    if (!row || index >= row->runs_count)
        return false;
    if (row->runs[index].run)
        replay_watch(ui, row->runs[index].run, row->name);
    else
        ui_toast(ui, "that run's replay was not kept");
    return true;
}

static bool take(Ui *ui, Message *message) {
    (void)ui;
    ListingResult result = listing_take(&listing, message, MSG_GET_BOARD, MSG_BOARD);
    if (result == LISTING_NEW_PAGE)
        listing.total = message->board.total;
    return result != LISTING_OTHER_MESSAGE;
}

static void leave(void) {
    listing_reset(&listing);
}

const Screen LEADERBOARD_SCREEN = {.key = press,
                                   .act = act,
                                   .message = take,
                                   .draw = draw,
                                   .leave = leave,
                                   .claims = CLAIM_PAGING | CLAIM(ACTION_BOTS) |
                                             CLAIM(ACTION_GHOST) | CLAIM(ACTION_HISTORY) |
                                             CLAIM(ACTION_REPORT),
                                   .help = &RECORDS_HELP};
