#include "client/commands/request_flags.h"

#include <string.h>

#include "base/duration.h"
#include "base/text.h"
#include "client/commands/flags.h"
#include "client/tui/preferences.h"
#include "files/files.h"

/* --all stops here, so that a bad server cannot fill the memory. */
enum { MOST_ROWS = 2000000 };

const OptionGroup BOARD_FLAGS = {
    "Which board",
    (const Option[]){
        {"--preset", "P", "first sight: easy, normal, hard, marathon or circuit"},
        {"--id", "MAZE_ID", "set seed: this maze"},
        {"--daily", NULL, "today's daily maze"},
        {"--day", "DAY", "the daily maze of yesterday, or of YYYY-MM-DD (UTC)"},
        {"--bots", NULL, "the bots' board"},
        {"--mode", "MODE", "solo (the default), race or coop"},
        {"--quest", "Q", "co-op's game: ruins or classic"},
        {"--level", "N", "a level of the ruins, 1 to 5"},
        {"--step-ms", "MS", "of games at this pace (80)"},
        {"--fog", "CELLS", "in this fog (0)"},
        {"--lag-allowance", "MS", "with this allowance (400)"},
        {0},
    },
};

const OptionGroup PAGE_FLAGS = {
    "Pages",
    (const Option[]){
        {"--page", "N", "from 1"},
        {"--limit", "N", "rows on a page, 1 to 100 (100)"},
        {"--all", NULL, "every page"},
        {0},
    },
};

const OptionGroup SENDER_FLAGS = {
    "Who asks",
    (const Option[]){
        {"--token-file", "F", "a copy of admin.token, from the server's data directory"},
        {"--name", "NAME", "a name that this machine holds, with any role it was granted (yours)"},
        {0},
    },
};

bool flags_read_request_server(const Arguments *arguments, Request *request, Problem *problem) {
    request->on_own_server = strcmp(arguments->operands[0], "local") == 0;
    return request->on_own_server || flags_read_server(arguments, &request->address, problem);
}

bool flags_read_own_name(const Arguments *arguments, char name[NAME_SIZE], Problem *problem) {
    Preferences preferences;
    Problem unread;
    if (!flags_read_name(arguments, name, problem))
        return false;
    if (!name[0] && preferences_load(&preferences, path_in_config("settings.ini").text, &unread))
        text_copy(name, NAME_SIZE, preferences.name);
    return true;
}

bool flags_read_sender(const Arguments *arguments, char name[NAME_SIZE], Request *request,
                       Problem *problem) {
    request->name = name;
    request->admin_token_file = arguments_text(arguments, "--token-file");
    return flags_read_own_name(arguments, name, problem);
}

bool flags_read_span(const char *text, uint32_t *seconds, Problem *problem) {
    return (span_parse(text, seconds) && *seconds > 0) ||
           problem_set(problem, "'%.40s' is not a span of time: give one like 90s, 30m, 2h or 7d",
                       text);
}

bool flags_check_text(const char *text, Problem *problem) {
    return !text || (strlen(text) <= CHAT_MAX_BYTES && text_is_plain(text, strlen(text))) ||
           problem_set(problem, "give one line of plain text, of at most %d bytes", CHAT_MAX_BYTES);
}

bool flags_read_board(const Arguments *arguments, Leaderboard *board, BoardOptions *options,
                      Problem *problem) {
    SettingsPatch room = {.maze.preset = arguments_text(arguments, "--preset")};
    if (!flags_read_room(arguments, &room, problem))
        return false;
    const char *day = arguments_text(arguments, "--day");
    BoardOptions typed = {
        .mode = room.mode,
        .preset = room.maze.preset,
        .id = arguments_text(arguments, "--id"),
        .day = day || !arguments_has(arguments, "--daily") ? day : "today",
        .step_ms = room.step_ms,
        .fog = room.fog,
        .lag_allowance_ms = room.lag_allowance_ms,
        .bots = arguments_has(arguments, "--bots"),
        .average = room.average,
    };
    if (typed.average.value && !typed.preset && !typed.id && !typed.day)
        typed.preset = maze_recipe_default(&room.maze).preset->name;
    if ((typed.preset != NULL) + (typed.id != NULL) + (typed.day != NULL) != 1)
        return problem_set(problem,
                           "choose one of --preset P, --id MAZE_ID and --daily, or --level N");
    if (!leaderboard_choose(board, &typed, SECONDS_IN_A_DAY, problem))
        return false;
    *options = leaderboard_describe(board);
    options->day = typed.day; /* Only the server knows its today. */
    return true;
}

static bool read_paging(const Arguments *arguments, Paging *paging, Problem *problem) {
    Optional page = {0}, limit = {0};
    if (!arguments_number(arguments, "--page", 1, INT32_MAX / ROWS_PER_PAGE, &page, problem) ||
        !arguments_number(arguments, "--limit", 1, ROWS_PER_PAGE, &limit, problem))
        return false;
    *paging = (Paging){.limit = value_or(limit, ROWS_PER_PAGE), arguments_has(arguments, "--all")};
    paging->offset = (value_or(page, 1) - 1) * paging->limit;
    return !(paging->all && (page.set || limit.set)) ||
           problem_set(problem, "--all takes no --page or --limit");
}

bool flags_read_paged_table(const Arguments *arguments, Request *request, char name[NAME_SIZE],
                            PagedTable *table, Problem *problem) {
    return flags_read_request_server(arguments, request, problem) &&
           flags_read_own_name(arguments, name, problem) &&
           table_read_format(arguments, &table->format, problem) &&
           read_paging(arguments, &table->paging, problem);
}

CommandStatus paged_table_fetch(PagedTable *table, Request *request, Problem *problem) {
    request->message = table->message;
    request->owner = table;
    table->rows = json_array();
    bool done = request_run(request, problem);
    json_decref(table->rows);
    return done ? COMMAND_DONE : COMMAND_FAILED;
}

bool paging_continues(const Paging *paging, uint32_t *offset, uint32_t count, uint32_t total) {
    *offset += count;
    return paging->all && count > 0 && *offset < min_u32(total, MOST_ROWS);
}

void paging_print_footer(const Paging *paging, uint32_t total) {
    if (!paging->all && total > 0 && (total > paging->limit || paging->offset > 0))
        printf("\nPage %u of %u. Choose another with --page N.\n",
               paging->offset / paging->limit + 1, (total - 1) / paging->limit + 1);
}

bool flags_read_run(const char *text, Token *run, Problem *problem) {
    return token_parse(text, run) ||
           problem_set(problem,
                       "there is no run '%.40s': an ID has 26 letters and digits. Copy one "
                       "from mazerace board or mazerace history",
                       text);
}
