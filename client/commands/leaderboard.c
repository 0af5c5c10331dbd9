/* mazerace board: one leaderboard, or the list of them. */
#include <string.h>

#include "client/commands/flags.h"
#include "client/commands/request_flags.h"
#include "client/commands/table.h"

static const OptionGroup OUTPUT = {
    "Output",
    (const Option[]){
        {"--name", "NAME", "add this player's row if it is off the page; a table always has yours"},
        {"--list", NULL, "list the boards that have runs, the latest first"},
        {0},
    },
};

static const Column COLUMNS[] = {
    {"place", "#", true},
    {"name", "Name"},
    {"partner", "Partner"},
    {"time_ms"},
    {"time", "Time", true},
    {"day", "Set on"},
    {"date"},
    {"run", "Run"},
    {"note", "Note"},
    {0},
};

static const Column LIST_COLUMNS[] = {
    {"title", "Board"},
    {"rules", "Rules"},
    {"total", "Players", true},
    {"leader", "Leader"},
    {"time_ms"},
    {"time", "Time", true},
    {0},
};

typedef struct {
    TableFormat format;
    Paging paging;
    Message message;
    json_t *rows;
    bool has_own;
} Listing;

static void add_row(Listing *listing, const BoardRow *row) {
    listing->has_own |= row->own;
    json_array_append_new(
        listing->rows,
        json_pack("{sI ss ss? sI so ss ss ss sb ss? sb}", "place", (json_int_t)row->place, "name",
                  row->name, "partner", row->partner, "time_ms", (json_int_t)row->time_ms, "time",
                  json_duration(some(row->time_ms)), "run", row->run, "day",
                  date_day(row->date).text, "date", date_iso(row->date).text, "was_paused",
                  row->was_paused, "note", row->was_paused ? "paused" : NULL, "own", row->own));
}

static void print_heading(const BoardPage *page) {
    printf("%s\n%s\n", board_title(&page->board).text, board_rules(&page->board).text);
    if (page->maze)
        printf("Maze %s\n", page->maze);
    else if (page->closes_at.set)
        printf("First attempts only, until %s UTC\n", date_minute(page->closes_at.value).text);
    puts(page->total ? "" : "\nNobody is on this board yet. See the others with --list.");
}

static bool take_page(void *owner, Client *client, Message *answer, Problem *problem) {
    (void)problem;
    Listing *listing = owner;
    const BoardPage *page = &answer->board;
    for (uint32_t i = 0; i < page->rows_count; i++)
        add_row(listing, &page->rows[i]);
    if (paging_continues(&listing->paging, &listing->message.get_board.offset, page->rows_count,
                         page->total)) {
        request_follow_up(client, &listing->message);
        return true;
    }
    if (page->own_count > 0 && !listing->has_own)
        add_row(listing, page->own);
    if (listing->format == FORMAT_TABLE)
        print_heading(page);
    table_print(COLUMNS, listing->rows, listing->format);
    if (listing->format == FORMAT_TABLE)
        paging_print_footer(&listing->paging, page->total);
    return true;
}

static void add_summary(Listing *listing, const BoardSummary *summary) {
    json_t *row =
        json_pack("{ss ss sI ss sI so}", "title", board_title(&summary->board).text, "rules",
                  board_rules(&summary->board).text, "total", (json_int_t)summary->total, "leader",
                  summary->leader, "time_ms", (json_int_t)summary->time_ms, "time",
                  json_duration(some(summary->time_ms)));
    json_add_board(row, &summary->board);
    json_array_append_new(listing->rows, row);
}

static bool take_list(void *owner, Client *client, Message *answer, Problem *problem) {
    (void)problem;
    Listing *listing = owner;
    const BoardList *list = &answer->boards;
    uint32_t count = min_u32(list->boards_count, listing->paging.limit);
    for (uint32_t i = 0; i < count; i++)
        add_summary(listing, &list->boards[i]);
    bool more = list->more || count < list->boards_count;
    if (paging_continues(&listing->paging, &listing->message.get_boards.offset, count,
                         more ? UINT32_MAX : 0)) {
        request_follow_up(client, &listing->message);
        return true;
    }
    table_print(LIST_COLUMNS, listing->rows, listing->format);
    if (listing->format == FORMAT_TABLE && (more || json_array_size(listing->rows) == 0))
        puts(more ? "\nThere are more. Choose a page with --page N." : "No board has a run yet.");
    return true;
}

static CommandStatus run(const Arguments *arguments, Problem *problem) {
    Listing listing = {0};
    Request request = {.answer = MSG_BOARD, .on_answer = take_page, .owner = &listing};
    Leaderboard board;
    GetBoard wanted = {0};
    char name[NAME_SIZE];
    bool lists = arguments_has(arguments, "--list");
    if (!flags_read_request_server(arguments, &request, problem) ||
        !flags_read_own_name(arguments, name, problem) ||
        !table_read_format(arguments, &listing.format, problem) ||
        !flags_read_paging(arguments, &listing.paging, problem) ||
        (!lists && !flags_read_board(arguments, &board, &wanted.board, problem)))
        return COMMAND_MISUSED;

    wanted.offset = listing.paging.offset;
    wanted.limit = listing.paging.limit;
    /* A script gets exactly the page, unless it asks for someone. */
    if (name[0] && (listing.format == FORMAT_TABLE || arguments_has(arguments, "--name")))
        wanted.name = name;
    listing.message = (Message){MSG_GET_BOARD, .get_board = wanted};
    if (lists) {
        listing.message = (Message){MSG_GET_BOARDS, .get_boards = {wanted.offset}};
        request.name = name; /* For the boards of their private rooms. */
        request.answer = MSG_BOARDS;
        request.on_answer = take_list;
    }
    request.message = listing.message;
    listing.rows = json_array();
    bool done = request_run(&request, problem);
    json_decref(listing.rows);
    return done ? COMMAND_DONE : COMMAND_FAILED;
}

const Command BOARD_COMMAND = {
    .name = "board",
    .brief = "show a leaderboard",
    .usage =
        {
            .synopsis =
                "mazerace board SERVER (--preset P | --id MAZE_ID | --daily | --list) [OPTIONS]",
            .summary =
                "Shows each player's best. SERVER may be 'local', for the games of mazerace play.\n"
                "Room options that no board depends on are accepted, and ignored.",
            .operands = {"SERVER"},
            .groups = {&BOARD_FLAGS, &OUTPUT, &FORMAT_FLAGS, &PAGE_FLAGS},
            .unlisted = &ROOM_FLAGS,
            .examples = "  mazerace board local --preset normal\n"
                        "  mazerace board localhost --daily --format csv",
        },
    .run = run,
};
