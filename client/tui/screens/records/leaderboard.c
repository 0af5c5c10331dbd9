/* One leaderboard, a page at a time, with your own row always in sight. */
#include "base/duration.h"
#include "client/tui/app.h"

enum { WIDE_FROM = 60, PLACE_COLUMNS = 8, NARROW_PLACE_COLUMNS = 4 };
enum { TIME_COLUMNS = 11, NARROW_TIME_COLUMNS = 9, DAY_COLUMNS = 10, NOTE_COLUMNS = 6 };

void board_open(App *app, const Leaderboard *board) {
    Records *records = &app->records;
    records->board = *board;
    records->mode = board->mode->id;
    records->bots = board->bots;
    listing_reset(&records->rows);
    app_open(app, &BOARD_SCREEN);
}

void board_open_described(App *app, const BoardOptions *options) {
    Leaderboard board;
    Problem problem;
    if (leaderboard_choose(&board, options, client_date(&app->client), &problem))
        board_open(app, &board);
    else
        app_toast(app, problem.text);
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
    bool wide = pen.room >= WIDE_FROM;
    Attr with = listing_begin_row(&pen, selected, row->own ? STYLE_GOOD : STYLE_PLAIN);
    char place[16], names[2 * NAME_SIZE + 16];
    snprintf(place, sizeof place, "%u", row->place);
    snprintf(names, sizeof names, "%s%s%s%s", row->name, row->partner ? " & " : "",
             row->partner ? row->partner : "", row->own ? " (you)" : "");
    draw_columns(pen, with, wide,
                 (const char *[]){place, names, duration_exact(row->time_ms).text,
                                  date_day(row->date).text, row->was_paused ? "paused" : ""});
}

static void draw_own_row(Pen pen, const App *app, const BoardPage *page) {
    if (page->own_count > 0)
        draw_row(pen, page->own, false);
    else if (app->client.is_guest)
        pen_write(&pen, attr(STYLE_FAINT), "  As a guest, you are not ranked.");
    else if (!page->board.bots)
        pen_write(&pen, attr(STYLE_FAINT), "  You are not on this board yet.");
}

static Problem describe(const BoardOptions *board, const BoardPage *page) {
    Problem about;
    problem_set(&about, "%s", board_rules(board).text);
    if (page->maze)
        problem_set(&about, "%s, %s", page->maze, about.text);
    else if (page->closes_at.set)
        problem_set(&about, "%s; until %s UTC", about.text,
                    date_minute(page->closes_at.value).text);
    return about;
}

static uint32_t draw(App *app, Rect area, Hints *hints) {
    Records *records = &app->records;
    Listing *listing = &records->rows;
    const BoardPage *page = &listing->answer.board;
    BoardOptions board = leaderboard_describe(&records->board);
    area = listing_draw_frame(app, area, board_title(&board).text, describe(&board, page).text);
    records_draw_tabs(records, pen_next_row(&area));
    Pen pen = pen_next_row(&area);
    Attr faint = listing_begin_row(&pen, false, STYLE_FAINT);
    draw_columns(pen, faint, area.width >= WIDE_FROM,
                 (const char *[]){"#", "Name", "Time", "Set on", ""});

    Rect foot = rect_cut_bottom(&area, 2);
    uint32_t first = listing_lay_out(listing, area.height);
    if (listing_wants_page(listing, app))
        client_send(&app->client,
                    &(Message){MSG_GET_BOARD, .get_board = {board, first, listing->page_rows}});
    listing_draw_absence(listing, area, "Nobody is on this board yet.");
    for (uint32_t i = 0; i < page->rows_count; i++)
        draw_row(pen_next_row(&area), &page->rows[i], page->offset + i == listing->cursor);
    listing_draw_rule(listing, pen_next_row(&foot));
    if (listing->answer.arena)
        draw_own_row(pen_next_row(&foot), app, page);

    if (listing->total > 0)
        hints_add(hints, ACTION_CONFIRM, "watch");
    if (listing->total > listing->page_rows)
        hints_add(hints, ACTION_RIGHT, "page");
    if (records->board.kind != BOARD_DAILY)
        hints_add(hints, ACTION_SWITCH, "mode");
    hints_add(hints, ACTION_BOTS, records->bots ? "people" : "bots");
    hints_add(hints, ACTION_BACK, "back");
    return 0;
}

static void act(App *app, Action action) {
    Records *records = &app->records;
    const BoardPage *page = &records->rows.answer.board;
    uint32_t row = records->rows.cursor - page->offset;
    if (action == ACTION_CONFIRM && row < page->rows_count) {
        records_watch(app, page->rows[row].run, page->rows[row].name);
    } else if (action == ACTION_HISTORY) {
        history_open(app);
    } else if (action == ACTION_BACK) {
        app_close(app);
    } else if (action == ACTION_SWITCH && records->board.kind == BOARD_DAILY) {
        app_toast(app, "the daily maze is played only solo");
    } else if (records_switch_tab(records, action)) {
        records->board.mode = &MODES[records->mode];
        records->board.bots = records->bots;
        listing_reset(&records->rows);
    } else {
        listing_act(&records->rows, action);
    }
}

const Screen BOARD_SCREEN = {draw, act,
                             .claims = CLAIM_PAGING | CLAIM(ACTION_BOTS) | CLAIM(ACTION_HISTORY),
                             .help = &RECORDS_HELP};
