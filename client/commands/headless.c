#include "client/commands/headless.h"

#include "base/duration.h"
#include "base/memory.h"
#include "base/text.h"
#include "client/commands/table.h"
#include "client/core/average_words.h"
#include "client/core/rating_words.h"
#include "client/io/bot_group.h"
#include "client/io/identities.h"
#include "client/io/local_server.h"
#include "net/loop.h"

typedef struct {
    const HeadlessGame *game;
    LocalServer *local;
    StopSignals signals;
    Bot bot;
    Link *link;
    BotGroup bot_group;
    bool has_entered;
    Optional reported_round; /* in this room */
    bool is_queued;
    uint32_t rated_races;
    Problem *failure;
} Session;

/* Frees `event`. */
static void print_json(json_t *event) {
    json_dumpf(mem_checked(event), stdout, 0);
    json_decref(event);
    putchar('\n');
}

static void report_room(const RoomInfo *room, bool as_json) {
    if (as_json)
        print_json(json_pack("{ss ss}", "event", "room", "code", room->code));
    else
        printf("Room %s\n", room->code);
    fflush(stdout);
}

static void report_queue(const Queued *queued, bool as_json) {
    if (as_json)
        print_json(json_pack(
            "{ss sI sI sI}", "event", "queued", "rating", (json_int_t)queued->shown.rating,
            "waiting", (json_int_t)queued->waiting, "penalty_ms", (json_int_t)queued->penalty_ms));
    else
        printf("In the bots' rated queue, at %u. Waiting for another bot.\n", queued->shown.rating);
    fflush(stdout);
}

static void report_start(bool as_json) {
    if (as_json)
        print_json(json_pack("{ss}", "event", "start"));
    else
        puts("Go!");
    fflush(stdout);
}

static bool is_coop(const Results *results) {
    return results->penalty_ms.set;
}

static json_t *describe_rating(const RatingChange *change, const char *why_unrated) {
    if (!change)
        return json_pack("{sn sn ss*}", "rating", "rating_change", "why_unrated", why_unrated);
    return json_pack("{sI sI ss sb}", "rating", (json_int_t)change->shown.rating, "rating_change",
                     (json_int_t)change->shown.rating - change->before, "tier", change->shown.tier,
                     "provisional", change->shown.provisional);
}

static void print_own_result(const Client *client, const Results *results, const Result *own) {
    json_t *event = json_pack(
        "{ss ss ss so so sI sI ss? ss? sb sb so sb ss? ss*}", "event", "result", "name",
        own->badge.name, "status", RACER_STATUS_NAMES[own->status], "place",
        json_optional(own->place), "time_ms", json_optional(own->time_ms), "par_ms",
        (json_int_t)results->par_ms, "steps", (json_int_t)own->steps, "maze", results->maze, "run",
        results->run, "ranked", results->ranked && results->run, "guest", own->guest.value, "rank",
        json_optional(own->rank), "personal_best", own->personal_best.value, "unsaved",
        results->unsaved, "why_unranked", results->why_unranked);
    if (is_coop(results)) { /* Co-op's steps are the pair's. */
        json_t *more = json_pack("{ss sI sI sb}", "role", ROLE_NAMES[own != results->racers],
                                 "steps", (json_int_t)results->racers[EXPLORER].steps, "penalty_ms",
                                 (json_int_t)results->penalty_ms.value, "was_paused",
                                 results->was_paused.value);
        json_object_update(event, more);
        json_decref(more);
    }
    if (coop_game_level(&client->coop))
        json_object_update_new(event, json_pack("{sI sI}", "level",
                                                (json_int_t)coop_game_level(&client->coop),
                                                "strikes", (json_int_t)client->coop.strikes));
    if (client_is_in_rated_room(client))
        json_object_update_new(event, describe_rating(own->rating, results->why_unrated));
    if (results->outage_ms.set)
        json_object_set_new(event, "outage_ms", json_optional(results->outage_ms));
    print_json(event);
}

static void print_table(const Race *race, const Results *results) {
    uint32_t order[MAX_RACERS], widest = 0;
    for (uint32_t i = 0; i < results->racers_count; i++) {
        order[i] = i;
        widest = max_u32(widest, (uint32_t)text_width(results->racers[i].badge.name));
    }
    race_order(race, order); /* In co-op there is no race, and the roles keep their order. */

    puts("\nResults");
    for (uint32_t i = 0; i < results->racers_count; i++) {
        const Result *result = &results->racers[order[i]];
        if (result->place.set)
            printf("%2u  ", result->place.value);
        else
            printf(" -  ");
        printf("%s%*s  %-3s %11s", result->badge.name, (int)widest - text_width(result->badge.name),
               "",
               result->badge.bot              ? "bot"
               : result->badge.over_ssh.value ? "ssh"
                                              : "",
               result->time_ms.set ? duration_exact(result->time_ms.value).text
                                   : RACER_STATUS_NAMES[result->status]);
        if (is_coop(results) && order[i] == NAVIGATOR)
            printf("   %s\n", ROLE_NAMES[NAVIGATOR]);
        else
            printf(" %6u steps\n", result->steps);
    }
    bool is_for_event = !results->board;
    printf("\nPar   %s%s\n", duration_exact(results->par_ms).text,
           (results->ranked && results->run) || is_for_event ? "" : " (unranked)");
    if (results->maze)
        printf("Maze  %s\n", results->maze);
    if (results->run)
        printf("Run   %s\n", results->run);
}

static void report_match(const MatchScores *match, bool as_json) {
    json_t *rows = mem_checked(json_array());
    if (!as_json)
        puts(match->over ? "\nThe match is over" : "\nThe match so far");
    for (const ScoreRow *row = match->rows; row < match->rows + match->rows_count; row++) {
        if (as_json)
            json_array_append_new(rows,
                                  json_pack("{sI ss sI sI sO*}", "place", (json_int_t)row->place,
                                            "name", row->badge.name, "wins", (json_int_t)row->wins,
                                            "score", (json_int_t)row->score, "over_ssh",
                                            row->badge.over_ssh.value ? json_true() : NULL));
        else
            printf("%2u  %2u %-4s  %s\n", row->place, row->wins, row->wins == 1 ? "win" : "wins",
                   row->badge.name);
    }
    if (as_json)
        print_json(json_pack("{ss sb sO}", "event", "match", "over", match->over, "rows", rows));
    json_decref(rows);
    fflush(stdout);
}

/* Bots that cannot finish would race for ever, unless a person is there to change the settings. */
static bool match_is_stuck(const Client *client) {
    const Results *results = client_results(client);
    for (uint32_t i = 0; i < results->racers_count; i++)
        if (!results->racers[i].badge.bot || results->racers[i].status == RACER_FINISHED)
            return false;
    return !results->cancelled;
}

static void follow_match(Client *client, bool as_json) {
    const MatchScores *match = client_results(client)->match;
    report_match(match, as_json);
    if (match->over)
        client_quit(client);
    else if (match_is_stuck(client))
        client_fail(client, "nobody finished the race, so the match cannot end: give a longer "
                            "--time-limit");
}

static void follow_average(Client *client, bool as_json) {
    const AverageInfo *average = client_results(client)->average;
    if (as_json)
        print_json(json_pack("{ss sb so so so sb}", "event", "average", "over", average->over,
                             "runs", json_average_runs(average->runs, average->runs_count),
                             "time_ms", json_optional(average->time_ms), "rank",
                             json_optional(average->rank), "personal_best",
                             average->personal_best));
    else
        printf("\n%s\n%s\n%s\n", average_outcome(average).text,
               average_times(average->runs, average->runs_count).text, average_rank(average).text);
    fflush(stdout);
    if (average->over)
        client_quit(client);
}

static void report_results(const Client *client, bool as_json) {
    const Results *results = client_results(client);
    const Result *own = client_own_result(client);
    if (as_json)
        print_own_result(client, results, own);
    else
        print_table(&client->race, results);
    if (!as_json && coop_game_level(&client->coop))
        printf("Level %u of the ruins, with %u strike%s\n", coop_game_level(&client->coop),
               client->coop.strikes, client->coop.strikes == 1 ? "" : "s");
    if (!as_json && own->rating)
        printf("\n%s: %s\n", rating_outcome(own->rating).text,
               rating_standing(&own->rating->shown).text);
    if (results->why_unrated)
        fprintf(stderr, "mazerace: the race moved no rating: %s\n", results->why_unrated);
    if (results->why_unranked)
        fprintf(stderr, "mazerace: the race is unranked: %s\n", results->why_unranked);
    if (results->unsaved)
        fprintf(stderr, "mazerace: the result was not saved: %s\n", results->unsaved);
    fflush(stdout);
}

/* Returns whether they are new. They come again after a lost connection, or once they are saved. */
static bool note_results(Session *session) {
    uint32_t round = client_results(&session->bot.client)->round;
    bool is_new = !session->reported_round.set || session->reported_round.value != round;
    session->reported_round = some(round);
    return is_new;
}

static void follow_rated_races(Session *session) {
    Client *client = &session->bot.client;
    if (note_results(session)) {
        report_results(client, session->game->as_json);
        session->rated_races++;
    }
    if (session->rated_races < session->game->rated_races)
        client_send(client, &(Message){MSG_QUEUE});
    else
        client_quit(client);
}

/* A campaign tries a lost level again, but ends with a game that was broken off. */
static bool plays_on(const HeadlessGame *game, const Client *client) {
    uint32_t level = coop_game_level(&client->coop), status = client_own_result(client)->status;
    bool has_next = status == RACER_FINISHED && level > 0 && level < LEVEL_COUNT;
    return game->bot.plays_whole_event ||
           (game->plays_campaign && (has_next || status == RACER_LOST));
}

static void on_message(void *owner, Message *message) {
    Session *session = owner;
    Client *client = &session->bot.client;
    /* A bot that arrives during a race, or just after one, waits for the next. */
    bool begins = (message->type == MSG_GO || message->type == MSG_QUEST) &&
                  !client->race.resumed && !client->coop.resumed;
    if (!session->has_entered && average_was_ignored(&session->game->bot.entry, message)) {
        client_fail(client, NO_AVERAGES_HERE);
    } else if (message->type == MSG_ROOM && !session->has_entered) {
        if (session->game->bot.name && client->why_guest.text[0])
            fprintf(stderr, "mazerace: playing as a guest, unranked: %s\n", client->why_guest.text);
        session->has_entered = true;
        report_room(&message->room, session->game->as_json);
        for (size_t i = 0; i < session->game->bot_count; i++)
            bot_group_add(&session->bot_group, &message->room, session->game->bots[i]);
    } else if (begins && client_is_playing(client)) {
        session->reported_round.set = false;
        report_start(session->game->as_json);
    } else if (message->type == MSG_QUEUED && !session->is_queued) {
        report_queue(&message->queued, session->game->as_json);
    } else if (message->type == MSG_RESULTS && client_own_result(client) &&
               client_is_in_rated_room(client)) {
        follow_rated_races(session);
    } else if (message->type == MSG_RESULTS && client_own_result(client) && note_results(session)) {
        report_results(client, session->game->as_json);
        if (session->bot.config.plays_match && client_results(client)->match)
            follow_match(client, session->game->as_json);
        else if (client_results(client)->average)
            follow_average(client, session->game->as_json);
        else if (!plays_on(session->game, client))
            client_quit(client);
    } else if (message->type == MSG_LEFT) {
        session->has_entered = session->reported_round.set = false;
    } else if (message->type == MSG_NOTICE &&
               error_code_named(message->notice.code) == ERROR_NO_MAZE) {
        client_fail(client, message->notice.message);
    }
    session->is_queued = client_queued(client) != NULL;
}

static void on_change(void *owner) {
    Session *session = owner;
    if (session->bot.client.status != CLIENT_CLOSED)
        return;
    link_failure(session->link, session->failure);
    link_close(session->link);
    bot_group_dismiss(&session->bot_group);
    stop_signals_close(&session->signals);
    local_server_stop(session->local);
}

static void give_up(void *owner, const char *sentence) {
    Session *session = owner;
    client_fail(&session->bot.client, sentence);
    link_service(session->link);
}

static void on_signal(void *owner) {
    give_up(owner, "stopped before the race was over");
}

static void on_server_lost(void *owner) {
    give_up(owner, "the local server stopped");
}

static bool play(void *owner, uv_loop_t *loop, LocalServer *local, Problem *problem) {
    Session *session = owner;
    const Address *address = local ? &local->address : &session->game->address;
    Token secret = token_secret();
    BotConfig config = session->game->bot;
    config.seed = config.seed ? config.seed : secret.text;
    config.keyring = identities_keyring(address, true);
    config.is_local = session->game->on_own_server;
    config.ready = config.entry.type != MSG_QUEUE;
    config.plays_match |= config.entry.type == MSG_CREATE && config.entry.settings.first_to.value;
    config.on_message = on_message;
    config.owner = session;
    bot_init(&session->bot, &config);

    session->local = local;
    stop_signals_watch(&session->signals, loop, on_signal, session);
    session->link = link_open(loop, address, &session->bot.client, on_change, session);
    session->bot_group = (BotGroup){session->link, give_up, session, .ready = true};
    uv_run(loop, UV_RUN_DEFAULT);
    bot_free(&session->bot);
    return problem->text[0] == '\0';
}

bool headless_run(const HeadlessGame *game, Problem *problem) {
    const Message *entry = &game->bot.entry;
    if (entry->type == MSG_CREATE && *settings_daily_warning(&entry->settings))
        fprintf(stderr, "mazerace: warning: %s\n", settings_daily_warning(&entry->settings));
    return local_server_run(game->on_own_server, play, on_server_lost,
                            &(Session){game, .failure = problem}, problem);
}
