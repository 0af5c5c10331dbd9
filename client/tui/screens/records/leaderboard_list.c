#include "client/tui/screens/records/leaderboard_list.h"

#include <string.h>

#include "base/duration.h"
#include "base/memory.h"
#include "base/text.h"
#include "client/tui/screens/records/leaderboard.h"
#include "client/tui/widgets/listing.h"

enum { MOST_BOARDS_READ = 5000, WIDE_FROM = 64, LEADER_COLUMNS = 14, TIME_COLUMNS = 9 };

typedef struct {
    Leaderboard board;
    uint32_t total; /* It is 0 if nobody is known to be on the board. */
    char leader[NAME_SIZE];
    uint32_t time_ms;
} KnownBoard;

static Listing listing;

/* The boards of all modes that the server has listed so far. */
static struct {
    KnownBoard *boards;
    size_t count, capacity;
    uint32_t offset;
    bool is_complete;
} fetched;

/* The boards of the chosen mode, for people or for bots. The caller frees `rows`. */
typedef struct {
    KnownBoard *rows;
    uint32_t count;
    uint32_t standards;
} Index;

static void leave(void) {
    listing_reset(&listing);
    free(fetched.boards);
    memset(&fetched, 0, sizeof fetched);
}

static void enter(Ui *ui) {
    (void)ui;
    *board_filter() = (BoardFilter){MODE_SOLO};
}

static void take_page(Ui *ui, const BoardList *list) {
    for (const BoardSummary *given = list->boards; given < list->boards + list->boards_count;
         given++) {
        KnownBoard known = {.total = given->total, .time_ms = given->time_ms};
        Problem unknown; /* A later server may have kinds of board that we cannot show. */
        if (!leaderboard_choose(&known.board, &given->board, client_date(&ui->client), &unknown))
            continue;
        text_copy(known.leader, sizeof known.leader, given->leader ? given->leader : "");
        fetched.boards = mem_grow(fetched.boards, fetched.count, &fetched.capacity, sizeof known);
        fetched.boards[fetched.count++] = known;
    }
    fetched.offset += list->boards_count;
    fetched.is_complete =
        !list->more || list->boards_count == 0 || fetched.offset >= MOST_BOARDS_READ;
}

static void add_standard(const Ui *ui, Index *index, BoardOptions options) {
    Problem not_in_this_mode;
    options.mode = MODES[board_filter()->mode].name;
    options.bots = board_filter()->bots;
    index->count += leaderboard_choose(&index->rows[index->count].board, &options,
                                       client_date(&ui->client), &not_in_this_mode);
}

static void add_known(Index *index, const KnownBoard *known) {
    BoardText key = leaderboard_key(&known->board);
    uint32_t at = 0;
    while (at < index->standards &&
           strcmp(leaderboard_key(&index->rows[at].board).text, key.text) != 0)
        at++;
    index->rows[at < index->standards ? at : index->count++] = *known;
}

static Index make_index(const Ui *ui) {
    Index index = {mem_array(fetched.count + PRESET_COUNT + LEVEL_COUNT + 1, sizeof(KnownBoard))};
    bool has_levels = MODES[board_filter()->mode].has_levels;
    for (size_t i = 0; i < (has_levels ? LEVEL_COUNT : PRESET_COUNT); i++)
        add_standard(ui, &index,
                     (BoardOptions){.preset = (has_levels ? LEVEL_PRESETS : PRESETS)[i].name});
    add_standard(ui, &index, (BoardOptions){.day = "today"});
    index.standards = index.count;
    for (size_t i = 0; i < fetched.count; i++) {
        const Leaderboard *board = &fetched.boards[i].board;
        if (board->mode->id == board_filter()->mode && board->bots == board_filter()->bots)
            add_known(&index, &fetched.boards[i]);
    }
    return index;
}

/* The server lists all modes together, so more are fetched until this mode fills a page. */
static void fetch_more(Ui *ui) {
    bool awaited = listing.asked_offset.set && (listing.unanswered || listing.refusal.text[0]);
    bool is_full = fetched.offset && listing.total > listing.cursor + 2 * listing.page_rows;
    if (fetched.is_complete || awaited || is_full ||
        !client_send(
            &ui->client,
            &(Message){MSG_GET_BOARDS, .get_boards = {fetched.offset, .averages = some(true)}}))
        return;
    listing.asked_offset = some(fetched.offset);
    listing.unanswered++;
}

/* Writes the title, with whichever rules are not the usual ones. */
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

static void draw_row(Pen pen, const Index *index, uint32_t at) {
    const KnownBoard *row = &index->rows[at];
    bool wide = pen.width >= WIDE_FROM;
    Attr with = listing_begin_row(&pen, at == listing.cursor,
                                  at < index->standards ? STYLE_STRONG : STYLE_PLAIN);
    pen_number_field(&pen, with, TIME_COLUMNS,
                     row->total ? duration_exact(row->time_ms).text : "-");
    if (wide) {
        pen_field(&pen, with, LEADER_COLUMNS, row->leader);
        pen_number_field(&pen, with, 7,
                         row->total || fetched.is_complete ? formatted("%u", row->total).text : "");
    }
    pen_title(&pen, with, &row->board, &index->rows[0].board);
}

static uint32_t draw(Ui *ui, Rect area, Hints *hints) {
    Index index = make_index(ui);
    area = listing_draw_frame(
        &ui->client, area, "Leaderboards",
        "First sight is of secret mazes with equal par. A set seed can be learnt.");
    board_filter_draw(pen_next_row(&area));
    Pen pen = pen_next_row(&area);
    pen_write_right(&pen, attr(STYLE_FAINT),
                    area.width >= WIDE_FROM ? "Players  Leader            Record" : "Record");
    pen_write(&pen, attr(STYLE_FAINT), "  Board");

    Rect foot = rect_cut_bottom(&area, 1);
    listing.total = index.count;
    for (uint32_t i = listing_lay_out(&listing, area.height); i < index.count && area.height > 0;
         i++)
        draw_row(pen_next_row(&area), &index, i);
    pen = pen_next_row(&foot);
    listing_draw_page_number(&listing, &pen);
    BoardOptions selected = leaderboard_describe(&index.rows[listing.cursor].board);
    if (listing.refusal.text[0])
        pen_write(&pen, attr(STYLE_WARNING), listing.refusal.text);
    else
        pen_write(&pen, attr(STYLE_FAINT), board_rules(&selected).text);
    free(index.rows);
    fetch_more(ui);

    hints_add(hints, ACTION_CONFIRM, "open");
    hints_add(hints, ACTION_SWITCH, "mode");
    hints_add(hints, ACTION_BOTS, board_filter()->bots ? "people" : "bots");
    hints_add(hints, ACTION_HISTORY, "your games");
    hints_add(hints, ACTION_BACK, "back");
    return 0;
}

static void act(Ui *ui, Action action) {
    if (action == ACTION_CONFIRM) {
        Index index = make_index(ui);
        if (listing.cursor < index.count)
            leaderboard_open(ui, &index.rows[listing.cursor].board);
        free(index.rows);
    } else if (action == ACTION_BACK) {
        ui->app->close(ui);
    } else if (!board_filter_act(action)) {
        listing_act(&listing, action);
    }
}

static bool take(Ui *ui, Message *message) {
    ListingResult result = listing_take(&listing, message, MSG_GET_BOARDS, MSG_BOARDS);
    if (result == LISTING_NEW_PAGE)
        take_page(ui, &message->boards);
    return result != LISTING_OTHER_MESSAGE;
}

const Screen LEADERBOARD_LIST_SCREEN = {.enter = enter,
                                        .act = act,
                                        .message = take,
                                        .draw = draw,
                                        .leave = leave,
                                        .claims = CLAIM_PAGING | CLAIM(ACTION_BOTS) |
                                                  CLAIM(ACTION_HISTORY),
                                        .help = &RECORDS_HELP};
