/* mazerace stats: a player's progress on one preset, and their daily streak. */
#include "client/commands/request_flags.h"
#include "client/core/stats_words.h"
#include "protocol/json/json.h"

static const OptionGroup OPTIONS = {
    "Options",
    (const Option[]){
        {"--name", "NAME", "whose; without it, yours"},
        {"--preset", "P", "easy, normal, hard, marathon or circuit (the one last played)"},
        {0},
    },
};

static const Column COLUMNS[] = {{"name"},
                                 {"preset"},
                                 {"runs"},
                                 {"finishes"},
                                 {"finish_percent"},
                                 {"best_ms"},
                                 {"average_ms"},
                                 {"earlier_average_ms"},
                                 {"wrong_turns_percent"},
                                 {"hesitation_percent"},
                                 {"streak"},
                                 {"longest_streak"},
                                 {0}};

static void print_for_people(const PlayerStats *stats) {
    printf("Statistics of %s%s%s\n\n", stats->name, stats->preset ? ": " : "",
           stats->preset ? stats->preset : "");
    if (stats->runs == 0)
        printf("%s\n\n", STATS_WITHOUT_RUNS);
    StatsLines words = stats_in_words(stats);
    for (size_t i = 0; i < words.count; i++)
        printf("  %-14s%s\n", words.lines[i].label, words.lines[i].text);
    if (stats->daily.line)
        printf("\n%s\n", stats->daily.line);
    if (stats->presets_count <= (stats->runs > 0))
        return;
    printf("\nRuns:");
    for (uint32_t i = 0; i < stats->presets_count; i++)
        printf("%s %s %u", i ? "," : "", stats->presets[i].preset, stats->presets[i].runs);
    printf(". Choose one with --preset P.\n");
}

/* A spreadsheet gets one flat row. */
static void print_row(json_t *object, TableFormat format) {
    json_object_update_missing(object, json_object_get(object, "lost"));
    json_object_update_missing(object, json_object_get(object, "daily"));
    json_t *rows = json_pack("[O]", object);
    table_print(COLUMNS, rows, format);
    json_decref(rows);
}

static bool take_stats(void *owner, Client *client, Message *answer, Problem *problem) {
    (void)client;
    (void)problem;
    TableFormat format = *(TableFormat *)owner;
    json_t *object = record_to_json(MESSAGE_SCHEMAS[MSG_STATS].body, &answer->stats);
    if (format == FORMAT_TABLE)
        print_for_people(&answer->stats);
    else if (format == FORMAT_JSON)
        json_print(object);
    else
        print_row(object, format);
    json_decref(object);
    return true;
}

static CommandStatus run(const Arguments *arguments, Problem *problem) {
    TableFormat format;
    Leaderboard board;
    char name[NAME_SIZE];
    const char *preset = arguments_text(arguments, "--preset");
    Request request = {
        .name = name,
        .message = {MSG_GET_STATS, .get_stats = {name, preset ? board.subject : NULL}},
        .answer = MSG_STATS,
        .on_answer = take_stats,
        .owner = &format};
    if (!flags_read_request_server(arguments, &request, problem) ||
        !flags_read_own_name(arguments, name, problem) ||
        !table_read_format(arguments, &format, problem) ||
        (preset && !leaderboard_choose(&board, &(BoardOptions){.preset = preset}, 0, problem)))
        return COMMAND_MISUSED;
    if (!name[0])
        return command_misused(problem, "--name NAME is missing");
    return request_run(&request, problem) ? COMMAND_DONE : COMMAND_FAILED;
}

const Command STATS_COMMAND = {
    .name = "stats",
    .brief = "show a player's averages, finish rate and daily streak",
    .usage = {.synopsis = "mazerace stats SERVER [--name NAME] [--preset P] [OPTIONS]",
              .summary = "Sums up races and time trials on one preset, under the usual rules.\n"
                         "SERVER may be 'local', for the games of mazerace play.",
              .operands = {"SERVER"},
              .groups = {&OPTIONS, &FORMAT_FLAGS},
              .examples = "  mazerace stats local --preset normal"},
    .run = run,
};
