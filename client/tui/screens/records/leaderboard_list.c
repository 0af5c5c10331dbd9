/* The list of leaderboards: the headline ones, and then any other that has runs. */
#include <string.h>

#include "base/duration.h"
#include "base/memory.h"
#include "base/text.h"
#include "client/tui/app.h"

enum { MOST_BOARDS_READ = 5000, WIDE_FROM = 64, LEADER_COLUMNS = 14, TIME_COLUMNS = 9 };

/* The boards of the chosen mode, for people or for bots. The caller frees `rows`. */
typedef struct {
    KnownBoard *rows;
    uint32_t count;
    uint32_t headlines;
} Index;

void boards_open(App *app) {
    Records *records = &app->records;
    listing_reset(&records->index);
    records->known_count = records->boards_read = 0;
    records->knows_all = records->bots = false;
    records->mode = MODE_SOLO;
    app_open(app, &BOARDS_SCREEN);
}

void boards_take_page(App *app, const BoardList *list) {
    Records *records = &app->records;
    for (const BoardSummary *given = list->boards; given < list->boards + list->boards_count;
         given++) {
        KnownBoard known = {.total = given->total, .time_ms = given->time_ms};
        Problem unknown; /* A later server may have kinds of board that we cannot show. */
        if (!leaderboard_choose(&known.board, &given->board, client_date(&app->client), &unknown))
            continue;
        text_copy(known.leader, sizeof known.leader, given->leader ? given->leader : "");
        records->known =
            mem_grow(records->known, records->known_count, &records->known_capacity, sizeof known);
        records->known[records->known_count++] = known;
    }
    records->boards_read += list->boards_count;
    records->knows_all =
        !list->more || list->boards_count == 0 || records->boards_read >= MOST_BOARDS_READ;
}

static void add_headline(const App *app, Index *index, BoardOptions options) {
    Problem not_in_this_mode;
    options.mode = MODES[app->records.mode].name;
    options.bots = app->records.bots;
    index->count += leaderboard_choose(&index->rows[index->count].board, &options,
                                       client_date(&app->client), &not_in_this_mode);
}

static void add_known(Index *index, const KnownBoard *known) {
    BoardText key = leaderboard_key(&known->board);
    uint32_t at = 0;
    while (at < index->headlines &&
           strcmp(leaderboard_key(&index->rows[at].board).text, key.text) != 0)
        at++;
    index->rows[at < index->headlines ? at : index->count++] = *known;
}

static Index make_index(const App *app) {
    const Records *records = &app->records;
    Index index = {mem_array(records->known_count + PRESET_COUNT + 1, sizeof(KnownBoard))};
    for (size_t i = 0; i < PRESET_COUNT; i++)
        add_headline(app, &index, (BoardOptions){.preset = PRESETS[i].name});
    add_headline(app, &index, (BoardOptions){.day = "today"});
    index.headlines = index.count;
    for (size_t i = 0; i < records->known_count; i++) {
        const Leaderboard *board = &records->known[i].board;
        if (board->mode->id == records->mode && board->bots == records->bots)
            add_known(&index, &records->known[i]);
    }
    return index;
}

/* The server lists all modes together, so it is read on until this one's page is full. */
static void read_on(App *app) {
    Records *records = &app->records;
    Listing *listing = &records->index;
    bool awaited = listing->asked_offset.set && (listing->unanswered || listing->refusal.text[0]);
    bool is_full =
        records->boards_read && listing->total > listing->cursor + 2 * listing->page_rows;
    if (records->knows_all || awaited || is_full ||
        !client_send(&app->client,
                     &(Message){MSG_GET_BOARDS, .get_boards = {records->boards_read}}))
        return;
    listing->asked_offset = some(records->boards_read);
    listing->unanswered++;
}

/* The title, with whichever rules are not the usual ones. */
static void pen_title(Pen *pen, Attr with, const Leaderboard *board, const Leaderboard *usual) {
    BoardOptions options = leaderboard_describe(board);
    options.bots = false;
    pen_write(pen, with, board_title(&options).text);
    if (board->step_ms != usual->step_ms)
        pen_printf(pen, with, ", pace %u", board->step_ms);
    if (board->fog != usual->fog)
        pen_printf(pen, with, ", fog %u", board->fog);
    if (board->lag_allowance_ms != usual->lag_allowance_ms)
        pen_printf(pen, with, ", allowance %u", board->lag_allowance_ms);
}

static void draw_row(Pen pen, const Records *records, const Index *index, uint32_t at) {
    const KnownBoard *row = &index->rows[at];
    bool wide = pen.room >= WIDE_FROM;
    Attr with = listing_begin_row(&pen, at == records->index.cursor,
                                  at < index->headlines ? STYLE_STRONG : STYLE_PLAIN);
    char total[16] = "";
    if (row->total || records->knows_all)
        snprintf(total, sizeof total, "%u", row->total);
    pen_number_field(&pen, with, TIME_COLUMNS,
                     row->total ? duration_exact(row->time_ms).text : "-");
    if (wide) {
        pen_field(&pen, with, LEADER_COLUMNS, row->leader);
        pen_number_field(&pen, with, 7, total);
    }
    pen_title(&pen, with, &row->board, &index->rows[0].board);
}

static uint32_t draw(App *app, Rect area, Hints *hints) {
    Records *records = &app->records;
    Listing *listing = &records->index;
    Index index = make_index(app);
    area = listing_draw_frame(
        app, area, "Leaderboards",
        "First sight is of secret mazes with equal par. A set seed can be learnt.");
    records_draw_tabs(records, pen_next_row(&area));
    Pen pen = pen_next_row(&area);
    pen_write_right(&pen, attr(STYLE_FAINT),
                    area.width >= WIDE_FROM ? "Players  Leader            Record" : "Record");
    pen_write(&pen, attr(STYLE_FAINT), "  Board");

    Rect foot = rect_cut_bottom(&area, 1);
    listing->total = index.count;
    for (uint32_t i = listing_lay_out(listing, area.height); i < index.count && area.height > 0;
         i++)
        draw_row(pen_next_row(&area), records, &index, i);
    pen = pen_next_row(&foot);
    listing_draw_page_number(listing, &pen);
    BoardOptions selected = leaderboard_describe(&index.rows[listing->cursor].board);
    if (listing->refusal.text[0])
        pen_write(&pen, attr(STYLE_WARNING), listing->refusal.text);
    else
        pen_write(&pen, attr(STYLE_FAINT), board_rules(&selected).text);
    free(index.rows);
    read_on(app);

    hints_add(hints, ACTION_CONFIRM, "open");
    hints_add(hints, ACTION_SWITCH, "mode");
    hints_add(hints, ACTION_BOTS, records->bots ? "people" : "bots");
    hints_add(hints, ACTION_HISTORY, "your games");
    hints_add(hints, ACTION_BACK, "back");
    return 0;
}

static void act(App *app, Action action) {
    Listing *listing = &app->records.index;
    if (action == ACTION_CONFIRM) {
        Index index = make_index(app);
        if (listing->cursor < index.count)
            board_open(app, &index.rows[listing->cursor].board);
        free(index.rows);
    } else if (action == ACTION_HISTORY) {
        history_open(app);
    } else if (action == ACTION_BACK) {
        app_close(app);
    } else if (!records_switch_tab(&app->records, action)) {
        listing_act(listing, action);
    }
}

const Screen BOARDS_SCREEN = {draw, act,
                              .claims = CLAIM_PAGING | CLAIM(ACTION_BOTS) | CLAIM(ACTION_HISTORY),
                              .help = &RECORDS_HELP};
