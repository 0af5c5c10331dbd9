#include "server/core/room/broadcast.h"

#include "game/ruins/ruins.h"
#include "maze/id.h"
#include "protocol/codec.h"
#include "server/core/room/policy.h"

/* The message is encoded once, however many get it. */
static void send_to_all_but(Room *room, const Seat *skipped, const Message *message) {
    Buffer encoded = {0};
    message_encode_renamed(message, &room->runtime->renames, &encoded);
    for (size_t i = 0; i < room->seat_count; i++)
        if (room->seats[i] != skipped)
            seat_send_encoded(room->seats[i], &encoded);
    buffer_free(&encoded);
}

void broadcast(Room *room, const Message *message) {
    send_to_all_but(room, NULL, message);
}

void broadcast_to_others(const Seat *skipped, const Message *message) {
    send_to_all_but(skipped->room, skipped, message);
}

typedef struct {
    Message message;
    SeatInfo seats[MAX_RACERS];
    AverageInfo average;
    BotKind bots[MAX_RACERS];
    RoomEvent event;
    StageName title;
} RoomReport;

static const char *briefing_for(const Seat *seat) {
    const Settings *settings = &seat->room->settings;
    if (!settings->mode->has_levels)
        return NULL;
    uint32_t level = ruins_level_of(settings->maze.spec.width, settings->maze.spec.height);
    return RUINS_LEVELS[level - 1].briefings[seat->role];
}

static void describe_room(const Room *room, RoomReport *report) {
    Millis now = room->runtime->now;
    RoomInfo info = {
        .code = room->code.text,
        .phase = room->phase,
        .round = room->round_number,
        .phase_left_ms = (uint32_t)(room->phase_ends.due - earliest(room->phase_ends.due, now)),
        .host = room->host ? room->host->player->number : 0,
        .host_name = room->host ? room->host->player->name : NULL,
        .settings = settings_describe(&room->settings),
        .locked = room_is_locked(room),
        .seed_chosen = room->settings.maze.spec.seed[0] != '\0',
        .ranked = settings_are_ranked(&room->settings) && !room->ghost_maze.text[0],
        .rated = only_if(room->policy->is_rated),
        .seats = report->seats,
        .spectators = room_spectators(room),
        .match = settings_first_to(&room->settings) ? &room->match : NULL,
        .average = room->settings.average ? &report->average : NULL,
    };
    report->average = average_describe(&room->average);
    for (size_t i = 0; i < room->seat_count; i++) {
        const Seat *seat = room->seats[i];
        const Player *player = seat->player;
        if (seat->spectating)
            continue;
        ScoreEntry entry = scoreboard_get(&room->scores, player->number);
        report->seats[info.seats_count++] = (SeatInfo){
            .badge = {player->number, player->name, seat->letter, seat->colour, player->is_bot,
                      .over_ssh = only_if(player_is_over_ssh(player))},
            .ready = seat->ready,
            .away = !player->peer,
            .score = entry.score,
            .role = room->settings.mode->has_roles ? ROLE_NAMES[seat->role] : NULL,
            .wins = {info.match != NULL, entry.wins},
            .rating = seat->rating,
            .wants_rivals = {seat->wants_rivals, seat->wants_rivals},
            .briefing = briefing_for(seat),
        };
    }
    for (uint32_t i = 0; i < room->rival_count; i++) {
        const Rival *rival = &room->rivals[i];
        ScoreEntry entry = scoreboard_get(&room->scores, rival->player);
        if (!rival_is_ghost(rival))
            report->bots[i] = (BotKind){rival->profile.strategy->name, rival->profile.skill->name};
        report->seats[info.seats_count++] = (SeatInfo){
            .badge = rival_badge(rival),
            .ready = room_rivals_are_ready(room),
            .score = entry.score,
            .wins = {info.match != NULL, entry.wins},
            .server_bot = rival_is_ghost(rival) ? NULL : &report->bots[i],
        };
    }
    if (room->policy->describe_event) {
        report->event = room->policy->describe_event(room, &report->title);
        info.event = &report->event;
    }
    report->message = (Message){MSG_ROOM, .room = info};
}

static void send_room(const Seat *seat, RoomReport *report) {
    report->message.room.invite = seat == seat->room->host ? seat->room->invite.text : NULL;
    seat_send(seat, &report->message);
}

void broadcast_room(Room *room) {
    RoomReport report;
    room_changed(room, SAVE_LATER);
    describe_room(room, &report);
    send_to_all_but(room, room->host, &report.message);
    if (room->host)
        send_room(room->host, &report);
}

/* Where rooms are kept, a place is not final until a crash could no longer change it. */
static uint32_t settled_ms(const Room *room) {
    if (room->table->saver.on_changed)
        return room->round->saved_ms;
    return game_is_over(&room->round->game) ? UINT32_MAX : round_elapsed(room);
}

/* Only those who have finished are placed, so the order says nothing of who is near the exit. */
static Standing standing_of(const Room *room, uint32_t index) {
    const Game *game = &room->round->game;
    const Racer *racer = &game->racers[index];
    bool finished = racer->status == RACER_FINISHED;
    bool settled = room->phase != PHASE_RACING ||
                   settled_ms(room) >= rules_final_at(&game->rules, racer->time_ms);
    return (Standing){
        .status = racer->status,
        .place = {finished, game_place(game, index)},
        .time_ms = {finished, racer->time_ms},
        .final = finished && settled,
    };
}

Standings describe_standings(const Room *room, Standing standings[MAX_RACERS]) {
    uint32_t count = room->round->game.racer_count;
    for (uint32_t i = 0; i < count; i++)
        standings[i] = standing_of(room, i);
    return (Standings){room->round_number,
                       standings,
                       count,
                       {room->round->window_is_open, room->round->game.rules.time_limit_ms}};
}

static void on_place_final(void *owner) {
    Room *room = owner;
    if (room->table->saver.on_changed) {
        room->table->saver.on_changed(room->table->saver.context, room, SAVE_SOON);
        broadcast_await_final_places(room);
    } else {
        broadcast_standings(room);
    }
}

void broadcast_saved_places(Room *room, uint32_t saved_ms) {
    Round *round = room->round;
    const Game *game = &round->game;
    bool has_news = false;
    for (const Racer *racer = game->racers; racer < game->racers + game->racer_count; racer++) {
        uint32_t final_at = rules_final_at(&game->rules, racer->time_ms);
        has_news |=
            racer->status == RACER_FINISHED && round->saved_ms < final_at && final_at <= saved_ms;
    }
    round->saved_ms = max_u32(round->saved_ms, saved_ms);
    if (has_news && !game_is_over(game))
        broadcast_standings(room);
}

static void send_standings(void *owner) {
    Room *room = owner;
    Standing standings[MAX_RACERS];
    runtime_cancel_deadline(room->runtime, &room->round->standings_due);
    broadcast(room, &(Message){MSG_STANDINGS, .standings = describe_standings(room, standings)});
}

static bool output_piles_up(const Room *room) {
    enum { MOST_UNFLUSHED_BYTES = 4096 };
    for (size_t i = 0; i < room->seat_count; i++) {
        const Peer *peer = room->seats[i]->player->peer;
        if (peer && peer->output.length > MOST_UNFLUSHED_BYTES)
            return true;
    }
    return false;
}

/* When a crowd finishes in one turn of the loop, one message stands for all but the first few. */
void broadcast_standings(Room *room) {
    Deadline *due = &room->round->standings_due;
    if (!output_piles_up(room)) {
        send_standings(room);
    } else if (!deadline_is_set(due)) {
        *due = (Deadline){.expire = send_standings, .owner = room};
        runtime_set_deadline(room->runtime, due, 1);
    }
    broadcast_await_final_places(room);
}

void broadcast_await_final_places(Room *room) {
    Round *round = room->round;
    const Game *game = &round->game;
    Millis next_final = NEVER;
    for (uint32_t i = 0; i < game->racer_count; i++) {
        /* The race's clock stops at the end, so only the server's can tell what is still ahead. */
        Millis final_at = round->began_at + rules_final_at(&game->rules, game->racers[i].time_ms);
        if (game->racers[i].status == RACER_FINISHED && final_at > room->runtime->now)
            next_final = earliest(next_final, final_at);
    }
    round->places_final.expire = on_place_final;
    round->places_final.owner = room;
    if (next_final != NEVER && !round->is_held)
        deadlines_set(&room->runtime->deadlines, &round->places_final, next_final);
}

typedef struct {
    Message message;
    Result racers[MAX_RACERS];

    MazeId maze;
    BoardOptions board;
    AverageInfo average;
} ResultsReport;

static void describe_results(const Room *room, ResultsReport *report) {
    const Round *round = room->round;
    const Game *game = &round->game;
    for (uint32_t i = 0; i < game->racer_count; i++) {
        Standing standing = standing_of(room, i);
        uint32_t points = game_points(game, i);
        report->racers[i] = (Result){
            .badge = participant_badge(&round->participants[i]),
            .status = standing.status,
            .place = standing.place,
            .time_ms = standing.time_ms,
            .steps = game->racers[i].steps,
            .cell = game->racers[i].cell,
            .points = points,
            .score = round->participants[i].score_before + points,
            .guest = some(!round->participants[i].account),
            .rank = round->participants[i].rank,
            .personal_best = some(round->participants[i].personal_best),
            .held = only_if(round->participants[i].is_held),
            .rating =
                round->participants[i].rating.shown.tier ? &round->participants[i].rating : NULL,
        };
    }
    report->maze = maze_id_of(&round->spec);
    if (round->has_leaderboard)
        report->board = leaderboard_describe(&round->board);
    bool is_secret = game->stays_secret, saved = round->save == SAVE_DONE;
    Results results = {
        .round = room->round_number,
        .maze = is_secret ? NULL : report->maze.text,
        .par_ms = game->par_ms,
        .ranked = round->ranked && saved,
        .why_unranked = round->why_unranked,
        .why_unrated = round->why_unrated,
        .match = round->match,
        .cancelled = game->cancelled,
        .racers = report->racers,
        .racers_count = game->racer_count,
        .walls = game->rules.fog && !is_secret ? game->maze.walls : NULL,
        .walls_count = maze_cells(&game->maze),
        .penalty_ms = {game->mode->make_quest != NULL, coop_penalty_ms(game)},
        .was_paused = {game->mode->pauses, game->was_paused},
        .run = saved ? round->run.text : NULL,
        .unsaved = saved ? NULL : round->why_unsaved.text,
        .board = round->has_leaderboard ? &report->board : NULL,
        .secret_until = {round->secret_until != 0, round->secret_until},
        .elapsed_ms = round->ended_ms,
        .outage_ms = {round->outage_ms > 0, round->outage_ms},
    };
    if (round->average) {
        report->average = average_describe(round->average);
        results.average = &report->average;
    }

    report->message = (Message){MSG_RESULTS, .results = results};
}

void broadcast_results(Room *room) {
    const Presenter *presenter = room->round->presenter;
    for (size_t i = 0; presenter->end && i < room->seat_count; i++)
        presenter->end(room->seats[i]);
    ResultsReport report;
    describe_results(room, &report);
    broadcast(room, &report.message);
}

void broadcast_encode_results(const Room *room, Buffer *out) {
    const Buffer *old = &room->round->old_results;
    ResultsReport report;
    if (old->length > 0) {
        buffer_append(out, old->bytes, old->length);
    } else {
        describe_results(room, &report);
        message_encode_renamed(&report.message, &room->runtime->renames, out);
    }
}

void broadcast_outage(const Seat *seat) {
    const Room *room = seat->room;
    Outage outage = {room->round_number, room->round->outage_ms,
                     seat->clock.refunded_ms + seat->clock.owed_ms};
    seat_send(seat, &(Message){MSG_OUTAGE, .outage = outage});
}

void broadcast_snapshot(Seat *seat) {
    Room *room = seat->room;
    RoomReport room_report;
    describe_room(room, &room_report);
    send_room(seat, &room_report);
    if (!room->round)
        return;
    room->round->presenter->start(seat);
    if (room->phase == PHASE_RESULTS) {
        if (room->round->presenter->end)
            room->round->presenter->end(seat);
        Buffer results = {0};
        broadcast_encode_results(room, &results);
        seat_send_encoded(seat, &results);
        buffer_free(&results);
    } else if (room->round->outage_ms) {
        broadcast_outage(seat);
    }
}
