/* mazerace replay: downloads, verifies or plays a replay. */
#include <string.h>

#include "base/duration.h"
#include "base/memory.h"
#include "client/commands/flags.h"
#include "client/commands/interactive.h"
#include "client/commands/output.h"
#include "client/commands/request_flags.h"
#include "client/commands/table.h"
#include "client/tui/terminal/terminal.h"
#include "files/files.h"
#include "protocol/codec.h"
#include "protocol/json/json.h"
#include "protocol/review.h"

typedef struct {
    Token run;
    Buffer *file;
    Message *first_piece;
} Download;

static bool take_piece(void *owner, Client *client, Message *answer, Problem *problem) {
    Download *download = owner;
    const ReplayPiece *piece = &answer->replay;
    if (!replay_add_piece(download->file, download->run.text, piece, problem))
        return false;
    uint32_t offset = (uint32_t)download->file->length;
    if (offset < piece->total)
        request_follow_up(client,
                          &(Message){MSG_GET_REPLAY, .get_replay = {download->run.text, offset}});
    if (piece->offset == 0)
        message_keep(download->first_piece, answer);
    return true;
}

/* The operands are FILE, or SERVER and RUN. The caller frees `first_piece`. */
static CommandStatus read_replay(const Arguments *arguments, Buffer *file, Message *first_piece,
                                 Problem *problem) {
    const char *run = arguments->operands[1];
    if (!run)
        return files_read_bytes(arguments->operands[0], REPLAY_MAX_BYTES, file, problem)
                   ? COMMAND_DONE
                   : COMMAND_FAILED;

    Download download = {.file = file, .first_piece = first_piece};
    Request request = {.message = {MSG_GET_REPLAY, .get_replay = {download.run.text}},
                       .answer = MSG_REPLAY,
                       .on_answer = take_piece,
                       .owner = &download};
    char sender[NAME_SIZE];
    if (!flags_read_request_server(arguments, &request, problem) ||
        !flags_read_sender(arguments, sender, &request, problem))
        return COMMAND_MISUSED;
    if (!flags_read_run(run, &download.run, problem))
        return COMMAND_FAILED;
    return request_run(&request, problem) ? COMMAND_DONE : COMMAND_FAILED;
}

/* On success, the caller frees the replay and the game. It always frees `first_piece`. */
static CommandStatus read_verified(const Arguments *arguments, const ReplayWatcher *watcher,
                                   Replay *replay, Game *game, Message *first_piece,
                                   Problem *problem) {
    Buffer file = {0};
    CommandStatus status = read_replay(arguments, &file, first_piece, problem);
    if (status == COMMAND_DONE && !(replay_decode(file.bytes, file.length, replay, problem) &&
                                    replay_verify(replay, watcher, game, problem))) {
        problem_set(problem, "the replay %.120s does not verify: %s",
                    arguments->operands[arguments->operands[1] != NULL], problem->text);
        replay_free(replay);
        status = COMMAND_FAILED;
    }
    if (status == COMMAND_DONE)
        replay_annotate(replay, &first_piece->replay);
    buffer_free(&file);
    return status;
}

static CommandStatus get(const Arguments *arguments, Problem *problem) {
    Buffer file = {0};
    Message first_piece = {0};
    CommandStatus status = read_replay(arguments, &file, &first_piece, problem);
    message_free(&first_piece);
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
    if (player->ghost.value)
        return "ghost";
    if (player->bot)
        return player->guest ? "bot, guest" : "bot";
    if (player->over_ssh.value)
        return player->guest ? "ssh, guest" : "ssh";
    return player->guest ? "guest" : NULL;
}

/* The finishers come first, in order of place. */
static json_t *describe_players(const Replay *replay, const Game *game, const Trials *trials) {
    json_t *players = json_array();
    for (uint32_t place = 1; place <= MAX_RACERS + 1; place++) {
        for (uint32_t i = 0; i < replay->players_count; i++) {
            const ReplayPlayer *player = &replay->players[i];
            if (value_or(player->place, MAX_RACERS + 1) != place)
                continue;
            Review review = review_of(&trials->of[i], &game->racers[i]);
            json_array_append_new(
                players,
                json_pack("{so ss sb sb ss? ss? ss so so ss* ss* ss* sI so*}", "place",
                          json_optional(player->place), "name", player->name, "bot", player->bot,
                          "guest", player->guest, "kind", kind_of(player), "role",
                          game->mode->has_roles ? ROLE_NAMES[i] : NULL, "status",
                          RACER_STATUS_NAMES[player->status], "time_ms",
                          json_optional(player->time_ms), "time", json_duration(player->time_ms),
                          "disqualified", player->disqualified, "struck", player->struck,
                          "why_flagged", player->why_flagged, "steps", (json_int_t)player->steps,
                          "review", review_applies(game) ? review_to_json(review) : NULL));
        }
    }
    return players;
}

static void print_losses(const Replay *replay, const Game *game, const Trials *trials) {
    const Splits *splits = &game->trial.splits;
    if (game->mode->is_trial && game_has_finisher(game)) {
        printf("\nSplits     ");
        for (uint32_t i = 0; i < splits->count; i++)
            printf("  %s", duration_exact(splits->ms[i]).text);
    }
    for (uint32_t i = 0; review_applies(game) && i < game->racer_count; i++) {
        Review review = review_of(&trials->of[i], &game->racers[i]);
        if (!game->mode->is_trial)
            printf("\nWhere %s lost time", replay->players[i].name);
        printf("\nWrong turns  %u, costing %s\n", review.wrong_turns,
               duration_exact(review.wrong_turns_ms).text);
        printf("Hesitations  %u, costing %s\n", review.hesitations,
               duration_exact(review.hesitations_ms).text);
        if (review.late_ms)
            printf("Network lag  %s\n", duration_exact(review.late_ms).text);
    }
}

static void print_for_people(const Replay *replay, const Game *game, const json_t *players) {
    static const Column COLUMNS[] = {{"place", "#", true},
                                     {"name", "Name"},
                                     {"kind", ""},
                                     {"role", "Role"},
                                     {"status", "Status"},
                                     {"time", "Time", true},
                                     {"steps", "Steps", true},
                                     {"disqualified", "Disqualified"},
                                     {"struck", "Struck by a moderator"},
                                     {0}};
    const Rules *rules = &replay->rules;
    BoardOptions board = {game->mode->name, .step_ms = some(rules->step_ms),
                          .fog = some(rules->fog),
                          .lag_allowance_ms = some(rules->lag_allowance_ms)};
    printf("Verified: every input is legal, and they give these results.\n\n");
    printf("Run    %s, %s UTC%s\n", replay->run, date_minute(replay->date).text,
           replay_counted(replay, game->mode) || replay->event ? "" : ", unranked");
    if (replay->event)
        printf("Event  %s (%s), %s\n", replay->event->name, replay->event->id,
               replay->event->title);
    printf("Maze   %s\nRules  %s\n", replay->maze, board_rules(&board).text);
    if (replay->outage_ms.set)
        printf("Outage the server was away for %s\n", duration_exact(replay->outage_ms.value).text);
    printf("Par    %s%s\n\n", duration_exact(game->par_ms).text,
           game->was_paused ? "; the game was paused on the way" : "");
    table_print(COLUMNS, players, FORMAT_TABLE);
    for (const ReplayPlayer *at = replay->players; at < replay->players + replay->players_count;
         at++)
        if (at->why_flagged)
            printf("\nThe run of %s is flagged. %s\n" FLAGS_ACCUSE_NOBODY "\n", at->name,
                   at->why_flagged);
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
    json_object_set_new(report, "event", run_event_to_json(replay->event));
    if (replay->outage_ms.set)
        json_object_set_new(report, "outage_ms", json_optional(replay->outage_ms));
    json_print(report);
    json_decref(report);
}

static CommandStatus verify(const Arguments *arguments, Problem *problem) {
    Replay replay;
    Game game;
    Trials trials = {0};
    Message first_piece = {0};
    CommandStatus status = read_verified(arguments, &(ReplayWatcher){trials_see, &trials}, &replay,
                                         &game, &first_piece, problem);
    if (status != COMMAND_DONE) {
        message_free(&first_piece);
        trials_free(&trials);
        return status;
    }
    json_t *players = describe_players(&replay, &game, &trials);
    if (arguments_has(arguments, "--json")) {
        print_for_programs(&replay, &game, players);
    } else {
        print_for_people(&replay, &game, players);
        print_losses(&replay, &game, &trials);
    }
    trials_free(&trials);
    json_decref(players);
    game_free(&game);
    replay_free(&replay);
    message_free(&first_piece);
    return COMMAND_DONE;
}

static const OptionGroup GET_OPTIONS = {
    "Options", (const Option[]){{"--output", "FILE", "where to write it (RUN.replay)", "-o"}, {0}}};

static const Command GET = {
    .name = "get",
    .brief = "download one from a server",
    .usage = {.synopsis = "mazerace replay get SERVER RUN [-o FILE]",
              .summary =
                  "Downloads a run's replay. mazerace board and mazerace history list the runs.\n"
                  "SERVER may be 'local', for the games of mazerace play.",
              .operands = {"SERVER", "RUN"},
              .groups = {&GET_OPTIONS, &SENDER_FLAGS},
              .examples =
                  "  mazerace replay get localhost 3f9k2m7q1x8c4v6b0n5d2h7j9w -o record.replay"},
    .run = get,
};

static const OptionGroup VERIFY_OPTIONS = {
    "Options", (const Option[]){{"--json", NULL, "print the results as one JSON object"}, {0}}};

static const Command VERIFY = {
    .name = "verify",
    .brief = "run one through the rules, and print its results",
    .usage = {.synopsis = "mazerace replay verify (FILE | SERVER RUN) [--json]",
              .summary = "Checks a replay offline, or names the first thing that is wrong with it.",
              .operands = {"FILE", "[RUN]"},
              .groups = {&VERIFY_OPTIONS, &SENDER_FLAGS},
              .examples = "  mazerace replay verify record.replay"},
    .run = verify,
};

static const OptionGroup WATCH_OPTIONS = {
    "Options", (const Option[]){{"--follow", "NAME", "the racer to follow at first (the winner)"},
                                ZOOM_FLAG,
                                {0}}};

static bool check_followed(const Replay *replay, const char *name, Problem *problem) {
    for (uint32_t i = 0; name && i < replay->players_count; i++)
        if (strcmp(replay->players[i].name, name) == 0)
            return true;
    return !name ||
           problem_set(
               problem,
               "nobody named '%.80s' is in this replay: mazerace replay verify lists who is", name);
}

static bool show(Playback *playback, const Arguments *arguments, Problem *problem) {
    const char *followed = arguments_text(arguments, "--follow");
    Preferences preferences;
    if (!terminal_is_present())
        return problem_set(problem,
                           "watching needs a terminal: run it with no pipe or redirection, "
                           "or print the results with mazerace replay verify");
    if (!check_followed(&playback->replay, followed, problem) || !terminal_check(problem) ||
        !preferences_load(&preferences, path_in_config("settings.ini").text, problem))
        return false;
    interactive_read_preferences(arguments, &preferences, problem);
    playback_begin(playback, followed);
    return tui_run(&(TuiOptions){.preferences = &preferences, .playback = playback}, problem);
}

static CommandStatus watch(const Arguments *arguments, Problem *problem) {
    if (!interactive_read_preferences(arguments, &(Preferences){0}, problem))
        return COMMAND_MISUSED;
    Playback *playback = MEM_NEW(Playback);
    ReplayWatcher watcher = playback_watcher(playback);
    CommandStatus status = read_verified(arguments, &watcher, &playback->replay, &playback->game,
                                         &playback->first_piece, problem);
    if (status == COMMAND_DONE && !show(playback, arguments, problem))
        status = COMMAND_FAILED;
    playback_free(playback);
    free(playback);
    return status;
}

static const Command WATCH = {
    .name = "watch",
    .brief = "play one in the terminal",
    .usage =
        {.synopsis = "mazerace replay watch (FILE | SERVER RUN) [OPTIONS]",
         .summary =
             "Verifies a replay, and plays it. Space pauses, Left and Right seek, Up and Down\n"
             "change the speed, and ? shows all the keys.\n"
             "SERVER may be 'local', for the games of mazerace play.",
         .operands = {"FILE", "[RUN]"},
         .groups = {&WATCH_OPTIONS, &SENDER_FLAGS},
         .examples = "  mazerace replay watch record.replay"},
    .run = watch,
};

const Command REPLAY_COMMAND = {
    .name = "replay",
    .brief = "get, verify or watch the replay of a game",
    .usage = {.summary = "Every game is kept as a replay, which anyone can check.",
              .examples = "  mazerace replay verify record.replay"},
    .parts = (const Command *const[]){&GET, &VERIFY, &WATCH, NULL},
};
