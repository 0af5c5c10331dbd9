/* mazerace history: a player's games, or their bests. */
#include "client/commands/request_flags.h"

static const OptionGroup OPTIONS = {
    "Options",
    (const Option[]){
        {"--name", "NAME", "whose; without it, yours"},
        {"--bests", NULL, "only the best on each leaderboard, with its rank there"},
        {"--average", NULL, "with --bests: include the averages of five"},
        {"--no-events", NULL, "leave out the runs in closed events"},
        {"--no-fold", NULL, "in the table, a row for each restart, as JSON and CSV always have"},
        {0},
    },
};

static const Column COLUMNS[] = {
    {"when", "When (UTC)"},
    {"date"},
    {"mode", "Mode"},
    {"title", "Board"},
    {"rules"},
    {"status"},
    {"time_ms"},
    {"outcome", "Time", true},
    {"par_ms"},
    {"place", "Place", true},
    {"out_of", "Of", true},
    {"ranked", "Ranked"},
    {"maze"},
    {"run", "Run"},
    {"over_ssh", "Over ssh"},
    {"note", "Note"},
    {0},
};

static void add_event(json_t *object, const RunEvent *event) {
    json_object_update_new(object, json_pack("{so ss ss}", "title",
                                             json_sprintf("%s: %s", event->name, event->title),
                                             "event", event->id, "event_name", event->name));
    if (event->disqualified_count > 0)
        json_object_set_new(object, "note", json_string("disqualified"));
}

static json_t *describe(const HistoryRow *row) {
    const char *status = RACER_STATUS_NAMES[row->status];
    json_t *object =
        json_pack("{ss ss ss ss ss ss so so sI so sI sb ss?}", "run", row->run, "date",
                  date_iso(row->date).text, "when", date_minute(row->date).text, "title",
                  board_title(&row->board).text, "rules", board_rules(&row->board).text, "status",
                  status, "time_ms", json_optional(row->time_ms), "outcome",
                  row->time_ms.set ? json_duration(row->time_ms) : json_string(status), "par_ms",
                  (json_int_t)row->par_ms, "place", json_optional(row->place), "out_of",
                  (json_int_t)row->out_of, "ranked", row->ranked, "maze", row->maze);
    json_add_board(object, &row->board);
    if (row->over_ssh.value)
        json_object_set_new(object, "over_ssh", json_true());
    if (row->struck.value || row->held.value)
        json_object_set_new(object, "note", json_string(row->struck.value ? "struck" : "held"));
    if (row->event)
        add_event(object, row->event);
    if (row->folded.set)
        json_object_set_new(object, "outcome", json_sprintf("%s x%u", status, row->folded.value));
    return object;
}

static bool take_page(void *owner, Client *client, Message *answer, Problem *problem) {
    (void)problem;
    PagedTable *table = owner;
    const History *history = &answer->history;
    for (uint32_t i = 0; i < history->rows_count; i++)
        json_array_append_new(table->rows, describe(&history->rows[i]));
    if (paging_continues(&table->paging, &table->message.get_history.offset, history->rows_count,
                         history->total)) {
        request_follow_up(client, &table->message);
        return true;
    }
    if (table->format == FORMAT_TABLE)
        printf("%s of %s: %u\n%s", history->bests ? "Bests" : "Games", history->name,
               value_or(history->games, history->total), history->total ? "\n" : "");
    table_print(COLUMNS, table->rows, table->format);
    if (table->format == FORMAT_TABLE)
        paging_print_footer(&table->paging, history->total);
    return true;
}

static CommandStatus run(const Arguments *arguments, Problem *problem) {
    PagedTable table = {0};
    char name[NAME_SIZE];
    Request request = {.name = name, .answer = MSG_HISTORY, .on_answer = take_page};
    if (!flags_read_paged_table(arguments, &request, name, &table, problem))
        return COMMAND_MISUSED;
    if (!name[0])
        return command_misused(problem, "--name NAME is missing");
    table.message =
        (Message){MSG_GET_HISTORY, .get_history = {name, arguments_has(arguments, "--bests"),
                                                   table.paging.offset, table.paging.limit}};
    table.message.get_history.averages = some(arguments_has(arguments, "--average"));
    table.message.get_history.events = some(!arguments_has(arguments, "--no-events"));
    table.message.get_history.fold =
        some(table.format == FORMAT_TABLE && !arguments_has(arguments, "--no-fold"));
    return paged_table_fetch(&table, &request, problem);
}

const Command HISTORY_COMMAND = {
    .name = "history",
    .brief = "list a player's games or bests",
    .usage = {.synopsis = "mazerace history SERVER [--name NAME] [--bests] [OPTIONS]",
              .summary =
                  "Lists games, the latest first. Only you see those of your private rooms.\n"
                  "An event's runs are listed once it has closed.\n"
                  "SERVER may be 'local', for the games of mazerace play.",
              .operands = {"SERVER"},
              .groups = {&OPTIONS, &FORMAT_FLAGS, &PAGE_FLAGS},
              .examples = "  mazerace history local --bests"},
    .run = run,
};
