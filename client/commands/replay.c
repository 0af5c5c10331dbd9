/* mazerace replay: fetches a replay, or checks one. */
#include <string.h>

#include "base/duration.h"
#include "client/commands/output.h"
#include "client/commands/replay_source.h"
#include "client/commands/table.h"
#include "game/coop.h"

static CommandStatus get(const Arguments *arguments, Problem *problem) {
    Buffer file = {0};
    CommandStatus status = replay_source_read(arguments, &file, problem);
    const char *path = arguments_text(arguments, "--output");
    char usual[sizeof(Token) + sizeof ".replay"];
    snprintf(usual, sizeof usual, "%.*s.replay", TOKEN_LENGTH, arguments->operands[1]);
    if (status == COMMAND_DONE && !output_write(path ? path : usual, &file, problem))
        status = COMMAND_FAILED;
    if (status == COMMAND_DONE && !path)
        printf("Wrote %s\n", usual);
    buffer_free(&file);
    return status;
}

static const char *kind_of(const ReplayPlayer *player) {
    if (player->bot)
        return player->guest ? "bot, guest" : "bot";
    return player->guest ? "guest" : NULL;
}

/* Finishers first, by place. */
static json_t *describe_players(const Replay *replay, const Game *game) {
    json_t *players = json_array();
    for (uint32_t place = 1; place <= MAX_RACERS + 1; place++) {
        for (uint32_t i = 0; i < replay->players_count; i++) {
            const ReplayPlayer *player = &replay->players[i];
            if (value_or(player->place, MAX_RACERS + 1) == place)
                json_array_append_new(
                    players,
                    json_pack("{so ss sb sb ss? ss? ss so so sI}", "place",
                              json_optional(player->place), "name", player->name, "bot",
                              player->bot, "guest", player->guest, "kind", kind_of(player), "role",
                              game->mode->has_roles ? ROLE_NAMES[i] : NULL, "status",
                              RACER_STATUS_NAMES[player->status], "time_ms",
                              json_optional(player->time_ms), "time",
                              json_duration(player->time_ms), "steps", (json_int_t)player->steps));
        }
    }
    return players;
}

static void print_trial(const Game *game) {
    const Trial *trial = &game->trial;
    if (!game->mode->is_trial || game->racers[0].status != RACER_FINISHED)
        return;
    printf("\nSplits     ");
    for (uint32_t i = 0; i < trial->splits.count; i++)
        printf("  %s", duration_exact(trial->splits.ms[i]).text);
    printf("\nWrong turns  %u, costing %s\n", trial->totals[LOSS_WRONG_TURN].count,
           duration_exact(trial->totals[LOSS_WRONG_TURN].lost_ms).text);
    printf("Hesitations  %u, costing %s\n", trial->totals[LOSS_HESITATION].count,
           duration_exact(trial->totals[LOSS_HESITATION].lost_ms).text);
}

static void print_for_people(const Replay *replay, const Game *game, const json_t *players) {
    static const Column COLUMNS[] = {{"place", "#", true},
                                     {"name", "Name"},
                                     {"kind", ""},
                                     {"role", "Role"},
                                     {"status", "Status"},
                                     {"time", "Time", true},
                                     {"steps", "Steps", true},
                                     {0}};
    const Rules *rules = &replay->rules;
    BoardOptions board = {game->mode->name, .step_ms = some(rules->step_ms),
                          .fog = some(rules->fog),
                          .lag_allowance_ms = some(rules->lag_allowance_ms)};
    printf("Verified: every input is legal, and they give these results.\n\n");
    printf("Run    %s, %s UTC%s\n", replay->run, date_minute(replay->date).text,
           replay->ranked ? "" : ", unranked");
    printf("Maze   %s\nRules  %s\n", replay->maze, board_rules(&board).text);
    printf("Par    %s%s\n\n", duration_exact(game->par_ms).text,
           game->was_paused ? "; the game was paused on the way" : "");
    table_print(COLUMNS, players, FORMAT_TABLE);
    print_trial(game);
}

static void print_for_programs(const Replay *replay, const Game *game, json_t *players) {
    const Rules *rules = &replay->rules;
    json_t *report =
        json_pack("{ss ss ss ss s{sI sI sI sI} sI sb sb sO}", "run", replay->run, "date",
                  date_iso(replay->date).text, "mode", game->mode->name, "maze", replay->maze,
                  "rules", "step_ms", (json_int_t)rules->step_ms, "fog", (json_int_t)rules->fog,
                  "lag_allowance_ms", (json_int_t)rules->lag_allowance_ms, "time_limit_ms",
                  (json_int_t)rules->time_limit_ms, "par_ms", (json_int_t)game->par_ms, "ranked",
                  replay->ranked, "was_paused", game->was_paused, "players", players);
    json_print(report);
    json_decref(report);
}

static CommandStatus verify(const Arguments *arguments, Problem *problem) {
    Replay replay;
    Game game;
    CommandStatus status = replay_source_verify(arguments, NULL, &replay, &game, problem);
    if (status != COMMAND_DONE)
        return status;
    json_t *players = describe_players(&replay, &game);
    if (arguments_has(arguments, "--json"))
        print_for_programs(&replay, &game, players);
    else
        print_for_people(&replay, &game, players);
    json_decref(players);
    game_free(&game);
    replay_free(&replay);
    return COMMAND_DONE;
}

static const OptionGroup GET_OPTIONS = {
    "Options", (const Option[]){{"--output", "FILE", "where to write it (RUN.replay)", "-o"}, {0}}};

static const Command GET = {
    .name = "get",
    .brief = "download one from a server",
    .usage =
        {
            .synopsis = "mazerace replay get SERVER RUN [-o FILE]",
            .summary =
                "Downloads a run's replay. mazerace board and mazerace history list the runs.\n"
                "SERVER may be 'local', for the games of mazerace play.",
            .operands = {"SERVER", "RUN"},
            .groups = {&GET_OPTIONS},
            .examples =
                "  mazerace replay get localhost 3f9k2m7q1x8c4v6b0n5d2h7j9w -o record.replay",
        },
    .run = get,
};

static const OptionGroup VERIFY_OPTIONS = {
    "Options", (const Option[]){{"--json", NULL, "print the results as one JSON object"}, {0}}};

static const Command VERIFY = {
    .name = "verify",
    .brief = "run one through the rules, and print its results",
    .usage =
        {
            .synopsis = "mazerace replay verify (FILE | SERVER RUN) [--json]",
            .summary = "Checks a replay offline, or names the first thing that is wrong with it.",
            .operands = {"FILE", "[RUN]"},
            .groups = {&VERIFY_OPTIONS},
            .examples = "  mazerace replay verify record.replay",
        },
    .run = verify,
};

const Command REPLAY_COMMAND = {
    .name = "replay",
    .brief = "get, verify or watch the replay of a game",
    .usage = {.summary = "Every game is kept as a replay, which anyone can check.",
              .examples = "  mazerace replay verify record.replay"},
    .parts = (const Command *const[]){&GET, &VERIFY, &REPLAY_WATCH_COMMAND, NULL},
};
