/* mazerace board: one leaderboard, or the list of them. */
#include <string.h>

#include "client/commands/flags.h"
#include "client/commands/request_flags.h"
#include "client/core/average_words.h"
#include "protocol/json/json.h"

static const OptionGroup OUTPUT = {
    "Output",
    (const Option[]){
        {"--name", "NAME", "add this player's row if it is off the page; a table always has yours"},
        {"--list", NULL, "list the boards that have runs, the latest first"},
        {"--average", NULL, "the preset's averages of five; with --list, list such boards too"},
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
    {"flagged", "Flags"},
    {0},
};

static const Column AVERAGE_COLUMNS[] = {
    {"place", "#", true},
    {"name", "Name"},
    {"time_ms"},
    {"time", "Average", true},
    {"times", "Runs, with the dropped in brackets"},
    {"day", "Set on"},
    {"date"},
    {"run"},
    {"flagged", "Flags"},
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

/* `flags` is for programs, and `flagged` has the same words for a table's cell. */
static void add_flags(json_t *object, const BoardRow *row) {
    Buffer words = {0};
    for (RunFlag flag = 0; flag < RUN_FLAG_COUNT; flag++)
        if (row->flags.value >> flag & 1)
            buffer_printf(&words, "%s%s", words.length ? " " : "", RUN_FLAG_NAMES[flag]);
    json_object_update_new(
        object,
        json_pack("{so ss* ss*}", "flags", json_words(row->flags.value, RUN_FLAG_NAMES), "flagged",
                  row->flags.value ? buffer_text(&words) : NULL, "why_flagged", row->why_flagged));
    buffer_free(&words);
}

/* Explains the flags that the table has. */
static void print_flags(const json_t *rows) {
    bool is_first = true;
    for (RunFlag flag = 0; flag < RUN_FLAG_COUNT; flag++) {
        bool is_used = false;
        for (size_t i = 0; i < json_array_size(rows); i++) {
            const char *words =
                json_string_value(json_object_get(json_array_get(rows, i), "flagged"));
            is_used |= words && strstr(words, RUN_FLAG_NAMES[flag]);
        }
        if (is_used)
            printf("%s  %s: %s\n", is_first ? "\n" FLAGS_ACCUSE_NOBODY "\n" : "",
                   RUN_FLAG_NAMES[flag], run_flags_explain(1U << flag).text);
        is_first &= !is_used;
    }
}

static void add_row(PagedTable *table, const BoardRow *row) {
    const char *note = row->was_paused ? "paused" : row->over_ssh.value ? "ssh" : NULL;
    json_t *object = json_pack(
        "{sI ss ss? sI so ss ss ss sb ss? sb}", "place", (json_int_t)row->place, "name", row->name,
        "partner", row->partner, "time_ms", (json_int_t)row->time_ms, "time",
        json_duration(some(row->time_ms)), "run", row->run, "day", date_day(row->date).text, "date",
        date_iso(row->date).text, "was_paused", row->was_paused, "note", note, "own", row->own);
    add_flags(object, row);
    if (row->over_ssh.value)
        json_object_set_new(object, "over_ssh", json_true());
    if (row->runs_count > 0)
        json_object_update_new(
            object, json_pack("{ss so}", "times", average_times(row->runs, row->runs_count).text,
                              "runs", json_average_runs(row->runs, row->runs_count)));
    json_array_append_new(table->rows, object);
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
    PagedTable *table = owner;
    const BoardPage *page = &answer->board;
    bool is_average = table->message.get_board.board.average.value;
    if (is_average && !page->board.average.value)
        return problem_set(problem, NO_AVERAGES_HERE);
    for (uint32_t i = 0; i < page->rows_count; i++)
        add_row(table, &page->rows[i]);
    if (paging_continues(&table->paging, &table->message.get_board.offset, page->rows_count,
                         page->total)) {
        request_follow_up(client, &table->message);
        return true;
    }
    bool has_own = false;
    for (size_t i = 0; i < json_array_size(table->rows); i++)
        has_own |= json_is_true(json_object_get(json_array_get(table->rows, i), "own"));
    if (page->own_count > 0 && !has_own)
        add_row(table, page->own);
    if (table->format == FORMAT_TABLE)
        print_heading(page);
    table_print(is_average ? AVERAGE_COLUMNS : COLUMNS, table->rows, table->format);
    if (table->format == FORMAT_TABLE) {
        print_flags(table->rows);
        paging_print_footer(&table->paging, page->total);
    }
    return true;
}

static void add_summary(PagedTable *table, const BoardSummary *summary) {
    json_t *row =
        json_pack("{ss ss sI ss sI so}", "title", board_title(&summary->board).text, "rules",
                  board_rules(&summary->board).text, "total", (json_int_t)summary->total, "leader",
                  summary->leader, "time_ms", (json_int_t)summary->time_ms, "time",
                  json_duration(some(summary->time_ms)));
    json_add_board(row, &summary->board);
    json_array_append_new(table->rows, row);
}

static bool take_list(void *owner, Client *client, Message *answer, Problem *problem) {
    (void)problem;
    PagedTable *table = owner;
    const BoardList *list = &answer->boards;
    uint32_t count = min_u32(list->boards_count, table->paging.limit);
    for (uint32_t i = 0; i < count; i++)
        add_summary(table, &list->boards[i]);
    bool more = list->more || count < list->boards_count;
    if (paging_continues(&table->paging, &table->message.get_boards.offset, count,
                         more ? UINT32_MAX : 0)) {
        request_follow_up(client, &table->message);
        return true;
    }
    table_print(LIST_COLUMNS, table->rows, table->format);
    if (table->format == FORMAT_TABLE && (more || json_array_size(table->rows) == 0))
        puts(more ? "\nThere are more. Choose a page with --page N." : "No board has a run yet.");
    return true;
}

static CommandStatus run(const Arguments *arguments, Problem *problem) {
    PagedTable table = {0};
    Request request = {.answer = MSG_BOARD, .on_answer = take_page};
    Leaderboard board;
    GetBoard wanted = {0};
    char name[NAME_SIZE];
    bool lists = arguments_has(arguments, "--list");
    if (!flags_read_paged_table(arguments, &request, name, &table, problem) ||
        (!lists && !flags_read_board(arguments, &board, &wanted.board, problem)))
        return COMMAND_MISUSED;

    wanted.offset = table.paging.offset;
    wanted.limit = table.paging.limit;
    /* A script gets exactly the page, unless it asks for someone. */
    if (name[0] && (table.format == FORMAT_TABLE || arguments_has(arguments, "--name")))
        wanted.name = name;
    table.message = (Message){MSG_GET_BOARD, .get_board = wanted};
    if (lists) {
        table.message = (Message){MSG_GET_BOARDS, .get_boards = {wanted.offset}};
        table.message.get_boards.averages = some(arguments_has(arguments, "--average"));
        request.name = name; /* Signing in adds the boards of their private rooms. */
        request.answer = MSG_BOARDS;
        request.on_answer = take_list;
    }
    return paged_table_fetch(&table, &request, problem);
}

const Command BOARD_COMMAND = {
    .name = "board",
    .brief = "show a leaderboard",
    .usage =
        {.synopsis =
             "mazerace board SERVER (--preset P | --id MAZE_ID | --daily | --list) [OPTIONS]",
         .summary =
             "Shows each player's best. SERVER may be 'local', for the games of mazerace play.\n"
             "Room options that no board depends on are accepted, and ignored.",
         .operands = {"SERVER"},
         .groups = {&BOARD_FLAGS, &OUTPUT, &FORMAT_FLAGS, &PAGE_FLAGS},
         .unlisted = &ROOM_FLAGS,
         .examples = "  mazerace board local --preset normal\n"
                     "  mazerace board local --preset easy --average\n"
                     "  mazerace board localhost --daily --format csv"},
    .run = run,
};
