#include "server/core/room/phases.h"

#include <string.h>

#include "server/core/room/broadcast.h"
#include "server/core/room/match.h"
#include "server/core/room/maze_job.h"
#include "server/core/room/modes/modes.h"
#include "server/core/room/roles.h"
#include "server/core/room/updates.h"

enum {
    LOBBY_MS = 60 * 60 * 1000,
    PREPARING_MS = 60 * 1000,
    RESULTS_MS = 10 * 60 * 1000,
    NEXT_RACE_MS = 7 * 1000,
    LAST_RESULTS_MS = 10 * 1000,
};

static void enter(Room *room, Phase phase, Millis duration) {
    room->table->racing += (uint32_t)(phase == PHASE_RACING) - (room->phase == PHASE_RACING);
    room->phase = phase;
    runtime_set_deadline(room->runtime, &room->phase_ends, duration);
    broadcast_room(room);
    for (size_t i = 0; i < room->seat_count; i++)
        peer_retry_held(room->seats[i]->player->peer);
}

static void enter_lobby(Room *room) {
    enter(room, PHASE_LOBBY, room->is_finished ? 0 : LOBBY_MS);
}

static void clear_ready(Room *room) {
    for (size_t i = 0; i < room->seat_count; i++)
        room->seats[i]->ready = false;
}

/* While preparing, a worker may still have the job. It is freed when it comes back. */
static void drop_maze_job(Room *room) {
    if (room->phase == PHASE_COUNTDOWN)
        maze_job_free(room->maze_job);
    room->maze_job = NULL;
}

static void call_off(Room *room, ErrorCode code, const char *sentence) {
    drop_maze_job(room);
    clear_ready(room);
    room_remove_stand_ins(room);
    room->match.race -= room->match.race > 0;
    if (room->policy->on_called_off)
        room->policy->on_called_off(room);
    broadcast(room, &(Message){MSG_NOTICE, .notice = {ERROR_NAMES[code], sentence}});
    enter_lobby(room);
}

/* The clock can stand still for as long as a seat's grace, and the limit is put off by that much.
 */
static Millis time_to_limit(const Room *room) {
    const Game *game = &room->round->game;
    uint32_t limit = rules_final_at(&game->rules, game->rules.time_limit_ms);
    return limit - min_u32(limit, round_elapsed(room)) +
           (game->paused || room->round->is_held ? room->runtime->config.grace_ms + 1 : 0);
}

static void on_rivals_due(void *owner);

static void await_rivals(Room *room) {
    Millis due = round_rivals_due(room);
    room->round->rivals_due.expire = on_rivals_due;
    room->round->rivals_due.owner = room;
    if (due != NEVER)
        deadlines_set(&room->runtime->deadlines, &room->round->rivals_due, due);
}

static void on_rivals_due(void *owner) {
    Room *room = owner;
    updates_note_rivals(room);
    if (round_play_rivals(room))
        phases_racer_stopped(room);
    else
        await_rivals(room);
}

/* Loopback loses no packets. */
static void follow_up_go(void *owner) {
    const Room *room = owner;
    for (size_t i = 0; i < room->seat_count; i++) {
        Peer *peer = room->seats[i]->player->peer;
        if (peer && room->seats[i]->view.racer != NO_RACER && !peer->usage->remote.is_loopback)
            peer_send(peer, &(Message){MSG_PING, .ping = {0}});
    }
}

static void go(Room *room) {
    if (!round_open(room, PRESENTERS[room->settings.mode->id])) {
        call_off(room, ERROR_NO_RACERS, "too few are left to play");
        return;
    }
    drop_maze_job(room);
    clear_ready(room);
    enter(room, PHASE_RACING, time_to_limit(room));
    for (size_t i = 0; i < room->seat_count; i++)
        room->round->presenter->start(room->seats[i]);
    room->round->go_follow_up = (Deadline){.expire = follow_up_go, .owner = room};
    runtime_set_deadline(room->runtime, &room->round->go_follow_up, FOLLOW_UP_MS);
    phases_follow_presence(room);
    await_rivals(room);
    room_changed(room, SAVE_NOW);
}

static void add_run_to_average(Room *room) {
    Round *round = room->round;
    const Racer *racer = &round->game.racers[0];
    uint32_t count = room->average.count; /* A restored set may have the run already. */
    if (count == 0 || strcmp(room->average.ids[count - 1].text, round->run.text) != 0)
        average_add_run(&room->average, round->run,
                        racer->status == RACER_FINISHED ? some(racer->time_ms) : (Optional){0});
    round->average = pool_copy(&round->pool, &room->average, sizeof room->average);
}

/* Saves each game once. Returns whether this call sent it to the store. The room goes first, or a
 * restart could go on with a game that has been saved. */
static bool save_game(Room *room) {
    Round *round = room->round;
    if (round->save != SAVE_NOT_BEGUN)
        return false;
    room_changed(room, SAVE_NOW);
    round_decide_ranking(round);
    if (room->settings.average && !round->is_void)
        add_run_to_average(room);
    /* This is the reason shown if the store does not answer in time. */
    problem_set(&round->why_unsaved, "%s",
                room->runtime->config.is_clustered ? "the database is away, so it is not saved yet"
                                                   : "the server's disk is too slow");
    round->save = room->policy->save(room, &round->why_unsaved) ? SAVE_PENDING : SAVE_FAILED;
    return round->save == SAVE_PENDING;
}

/* A game that is still running is cancelled, and then saved like any other. */
static void close_round(Room *room) {
    if (!room->round)
        return;
    while (round_play_rivals(room))
        continue;
    if (round_apply(room, INPUT_CANCEL, 0) && room->runtime->is_stopping && room->policy->on_void)
        room->policy->on_void(room);
    save_game(room);
    round_free(room);
    room->match.continues = false;
    if (room->match.over)
        match_reset(room);
    if (room->average.is_over)
        room->average = (Average){0};
}

static void note_winners(Room *room) {
    Buffer text = {0};
    match_describe_winners(room, &text);
    if (text.length > 0)
        broadcast(room, &(Message){MSG_NOTE, .say = {buffer_text(&text)}});
    buffer_free(&text);
}

static void show_results(Room *room) {
    Runtime *runtime = room->runtime;
    const Round *round = room->round;
    const Game *game = &round->game;
    /* Everyone knows the seed now, so a rematch draws another. A time trial keeps it to practise.
     */
    if (!game->mode->is_trial)
        room->settings.maze.spec.seed[0] = '\0';
    if (runtime->is_draining)
        room->results_held_until = runtime->now + LAST_RESULTS_MS;
    round_stop(room);
    match_score_game(room);
    broadcast_results(room);
    note_winners(room);
    runtime->totals.games++;
    runtime_log(runtime, LOG_INFO, "room %u: %s %s, %u playing; run %s", (uint32_t)room->id,
                game->mode->name, game->cancelled ? "cancelled" : "over", game->racer_count,
                round->save == SAVE_DONE ? round->run.text : "not saved");
    /* A pair keeps its roles through a campaign. */
    if (!game->mode->has_levels ||
        (game_has_finisher(game) && !settings_next_level(&room->settings)))
        roles_swap(room);
    room_remove_stand_ins(room);
    enter(room, PHASE_RESULTS, room->match.continues ? NEXT_RACE_MS : RESULTS_MS);
    phases_consider_start(room);
}

static void on_countdown_over(Room *room) {
    Problem problem;
    if (!room->policy->before_go || room->start_accepted) {
        go(room);
        return;
    }
    runtime_set_deadline(room->runtime, &room->phase_ends, STORE_TIMEOUT_MS);
    room->start_accepted = room->policy->before_go(room, &problem);
    if (!room->start_accepted)
        call_off(room, ERROR_NO_RACERS, problem.text);
}

static void on_lobby_timeout(Room *room) {
    Refusal why = room->policy->check_lobby_timeout(room);
    if (why.code)
        room_close(room, why.code, why.message);
    else
        enter_lobby(room);
}

static void on_results_over(Room *room) {
    if (!room->match.continues) {
        close_round(room);
        enter_lobby(room);
        phases_consider_start(room);
    } else if (match_has_racers(room) && !room->runtime->is_draining) {
        phases_start(room);
    } else {
        room->match.continues = false;
        enter(room, PHASE_RESULTS, RESULTS_MS);
    }
}

/* In a rated race, cutting the connection must place nobody ahead of those who gave up. */
static void on_time_up(Room *room) {
    for (size_t i = 0; room->policy->is_rated && i < room->seat_count; i++)
        if (room->seats[i]->view.racer != NO_RACER && !room->seats[i]->player->peer)
            round_apply(room, INPUT_LEAVE, room->seats[i]->view.racer);
    round_apply(room, INPUT_TIME_UP, 0);
    phases_racer_stopped(room);
}

static void on_deadline(void *owner) {
    Room *room = owner;
    switch (room->phase) {
    case PHASE_PREPARING:
        call_off(room, ERROR_NO_MAZE, "the server was too busy to make the maze: try again");
        break;
    case PHASE_COUNTDOWN:
        on_countdown_over(room);
        break;
    case PHASE_RACING:
        if (game_is_over(&room->round->game))
            show_results(room); /* The store is late. */
        else
            on_time_up(room);
        break;
    case PHASE_RESULTS:
        on_results_over(room);
        break;
    default:
        on_lobby_timeout(room);
        break;
    }
}

Room *room_open(RoomTable *rooms, const Settings *settings, const RoomPolicy *policy) {
    Room *room = room_new(rooms, settings);
    room->policy = room->opened_with = policy;
    room->phase_ends = (Deadline){.expire = on_deadline, .owner = room};
    runtime_set_deadline(room->runtime, &room->phase_ends, LOBBY_MS);
    return room;
}

void room_close(Room *room, ErrorCode code, const char *sentence) {
    drop_maze_job(room);
    close_round(room);
    if (room->policy->on_close)
        room->policy->on_close(room);
    for (size_t i = 0; i < room->seat_count; i++)
        seat_free(room->seats[i], code, sentence);
    room_free(room);
}

void phases_consider_start(Room *room) {
    bool between_games = room->phase == PHASE_LOBBY || room->phase == PHASE_RESULTS;
    if (deadline_is_set(&room->return_due))
        return;
    if (between_games && !room->runtime->is_draining && room->policy->is_ready(room))
        phases_start(room);
    if (room->policy->on_change)
        room->policy->on_change(room);
}

void phases_start(Room *room) {
    if (room->maze_job)
        room->match.race -= room->match.race > 0;
    drop_maze_job(room);
    close_round(room);
    for (size_t i = 0; i < room->seat_count; i++) {
        Seat *seat = room->seats[i];
        seat->ready = !seat->spectating && (seat->ready || seat->player->peer);
    }
    room->round_number++;
    room->match.race += settings_first_to(&room->settings) > 0;
    room->skips_countdown = room->start_accepted = room->starts_on_return = false;
    room->maze_job = maze_job_submit(room);
    enter(room, PHASE_PREPARING, PREPARING_MS);
}

/* A restart must not skip the results of a set, even while its last run is being saved. */
static bool restart_ends_set(const Room *room) {
    if (room->phase != PHASE_RACING || !room->settings.average)
        return false;
    return room->round->average ? room->average.is_over : average_ends_on_forfeit(&room->average);
}

void phases_restart(Room *room) {
    if (restart_ends_set(room)) {
        phases_stop_racer(room, INPUT_FORFEIT, 0);
        return;
    }
    if (room->phase == PHASE_COUNTDOWN) {
        go(room);
        return;
    }
    if (room->phase == PHASE_RACING)
        round_apply(room, INPUT_FORFEIT, 0);
    if (room->phase != PHASE_PREPARING)
        phases_start(room);
    room->skips_countdown = true;
}

void phases_maze_built(Room *room) {
    MazeJob *job = room->maze_job;
    if (job->setup.search.status == SEARCH_FOUND) {
        uint32_t seconds = room->match.race > 1
                               ? min_u32(room->settings.countdown_s, REMATCH_COUNTDOWN_S)
                               : room->settings.countdown_s;
        enter(room, PHASE_COUNTDOWN, room->skips_countdown ? 0 : (Millis)seconds * 1000);
    } else {
        call_off(room, ERROR_NO_MAZE, job->setup.search.problem.text);
        maze_job_free(job);
    }
}

void phases_end_countdown(Room *room) {
    if (room->phase == PHASE_COUNTDOWN)
        runtime_set_deadline(room->runtime, &room->phase_ends, 0);
}

void phases_follow_presence(Room *room) {
    if (room->phase != PHASE_RACING || !room->round->game.mode->pauses ||
        game_is_over(&room->round->game))
        return;
    bool someone_is_away = false;
    for (size_t i = 0; i < room->seat_count; i++)
        someone_is_away |= room->seats[i]->view.racer != NO_RACER && !room->seats[i]->player->peer;
    if (someone_is_away != room->round->game.paused)
        round_set_paused(room, someone_is_away);
    runtime_set_deadline(room->runtime, &room->phase_ends, time_to_limit(room));
}

static void open_finish_window(Room *room) {
    Round *round = room->round;
    if (!room->settings.finish_window_s || round->window_is_open ||
        !game_has_finisher(&round->game))
        return;
    round->window_is_open = true;
    game_open_finish_window(&round->game, room->settings.finish_window_s * 1000);
    runtime_set_deadline(room->runtime, &room->phase_ends, time_to_limit(room));
}

/* A game that is over stays in the racing phase until the store answers or takes too long, so that
 * nobody is shown results that a crash could still lose. */
void phases_racer_stopped(Room *room) {
    if (!game_is_over(&room->round->game)) {
        open_finish_window(room);
        broadcast_standings(room);
        await_rivals(room);
        room_changed(room, SAVE_SOON);
        return;
    }
    room->round->ended_ms = some(round_elapsed(room));
    if (save_game(room))
        runtime_set_deadline(room->runtime, &room->phase_ends, STORE_TIMEOUT_MS);
    else
        show_results(room);
}

bool phases_stop_racer(Room *room, InputKind kind, uint32_t racer) {
    if (!round_apply(room, kind, racer))
        return false;
    phases_racer_stopped(room);
    return true;
}

void phases_saved(Room *room, const char *failure) {
    room->round->save = failure ? SAVE_FAILED : SAVE_DONE;
    if (failure)
        problem_set(&room->round->why_unsaved, "%s", failure);
    if (room->phase == PHASE_RACING) {
        show_results(room);
    } else {
        broadcast_results(room);
        room_changed(room, SAVE_LATER);
    }
}

void phases_reschedule(Room *room) {
    if (room->phase != PHASE_RACING || game_is_over(&room->round->game))
        return;
    runtime_set_deadline(room->runtime, &room->phase_ends, time_to_limit(room));
    broadcast_await_final_places(room);
    await_rivals(room);
}

void phases_restore(Room *room, Phase phase) {
    if (phase == PHASE_RESULTS)
        enter(room, phase, room->match.continues ? NEXT_RACE_MS : RESULTS_MS);
    else if (phase == PHASE_RACING)
        enter(room, phase, time_to_limit(room));
    else
        enter_lobby(room);
    phases_follow_presence(room);
    if (phase == PHASE_RACING && game_is_over(&room->round->game))
        phases_racer_stopped(room);
}

void phases_hold_match(Room *room) {
    if (room->match.continues)
        runtime_set_deadline(room->runtime, &room->phase_ends, RESULTS_MS);
    room->match.continues = false;
}

/* A cancelled game is not saved, so a run of a set is forfeited instead. */
void phases_cancel(Room *room) {
    if (room->phase == PHASE_RACING)
        phases_stop_racer(room, room->settings.average ? INPUT_FORFEIT : INPUT_CANCEL, 0);
    else
        call_off(room, ERROR_CANCELLED, "the host cancelled the race");
}

static bool is_about_to_go(const Room *room) {
    return room->phase == PHASE_COUNTDOWN && room->start_accepted;
}

void phases_drain(Room *room) {
    if ((room->phase == PHASE_PREPARING || room->phase == PHASE_COUNTDOWN) && !is_about_to_go(room))
        call_off(room, ERROR_CANCELLED, "the server is shutting down");
}

bool phases_is_being_played(const Room *room) {
    if (room->phase != PHASE_RACING)
        return is_about_to_go(room);
    const Game *game = &room->round->game;
    for (size_t i = 0; i < room->seat_count; i++) {
        const Seat *seat = room->seats[i];
        bool is_expected = seat->player->peer || room->runtime->now < seat->player->awaited_until;
        if (is_expected && seat->view.racer != NO_RACER &&
            (game_is_over(game) || game->racers[seat->view.racer].status == RACER_RACING))
            return true;
    }
    return false;
}

bool phases_is_being_read(const Room *room) {
    bool someone_is_here = false;
    for (size_t i = 0; room->runtime->now < room->results_held_until && i < room->seat_count; i++)
        someone_is_here |= room->seats[i]->player->peer != NULL;
    return someone_is_here;
}
