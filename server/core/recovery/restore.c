#include "server/core/recovery/restore.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "protocol/codec.h"
#include "server/core/events/event_room.h"
#include "server/core/events/resuming.h"
#include "server/core/matchmaking/hosted.h"
#include "server/core/matchmaking/quick.h"
#include "server/core/recovery/restore_round.h"
#include "server/core/room/members.h"
#include "server/core/room/outage.h"
#include "server/core/room/phases.h"
#include "server/core/room/round.h"

/* The rooms and the players are the queue's. */
typedef struct {
    RatedQueue *queue;
    EventTable *events;
    const StoredRoom *stored;
    SavedRoom saved;
    Downtime downtime;
} Restoring;

static bool is_starting(const SavedRoom *saved) {
    return saved->phase == PHASE_PREPARING || saved->phase == PHASE_COUNTDOWN;
}

/* The event's log decides. A room that disagrees with it was saved a moment too early or too late.
 */
static bool fits_event(const Event *event, const SavedRoom *saved) {
    const EventGame *game = saved->round ? event_game(event, saved->round->header.run) : NULL;
    if (saved->stage >= event->stage_count)
        return false;
    if (saved->round)
        return game && game->state != GAME_INTERRUPTED;
    for (uint32_t i = 0; i < saved->seats_count; i++)
        if (!saved->seats[i].spectating && !event_entrant(event, saved->seats[i].name))
            return false;
    const Stage *stage = &event->stages[saved->stage];
    return !event->closed && !saved->is_finished && !stage->over &&
           (event->format->stage_kind != STAGE_MATCH || match_is_open(stage));
}

static Room *open_event_room(const EventTable *events, const SavedRoom *saved) {
    LiveEvent *live = hash_map_get(&events->by_id, saved->event);
    return live && live->must_resume && fits_event(&live->event, saved)
               ? event_room_open(live, saved->stage)
               : NULL;
}

static Room *open_room(const Restoring *from, Problem *problem) {
    const SavedRoom *saved = &from->saved;
    Settings settings;
    problem_set(problem, "its event has gone on without it");
    if (saved->event)
        return open_event_room(from->events, saved);
    if (strcmp(saved->kind, "rated") == 0)
        return queue_open_room(from->queue);
    if (!settings_create(&settings, &saved->settings, problem))
        return NULL;
    text_copy(settings.maze.spec.seed, sizeof settings.maze.spec.seed, saved->seed);
    if (saved->password_hash)
        snprintf(settings.password, sizeof settings.password, HASHED_PASSWORD_MARK "%s",
                 saved->password_hash);
    bool is_quick = strcmp(saved->kind, QUICK_POLICY.name) == 0;
    return hosted_open_unchecked(from->queue->rooms, &settings,
                                 is_quick ? &QUICK_POLICY : &HOSTED_POLICY);
}

/* An entrant has one seat in an event, whichever connection they use. */
static bool races_elsewhere(const Room *room, const SavedSeat *saved) {
    const EventRoom *own = event_room_of(room);
    size_t cursor = 0;
    for (const Room *other; own && (other = slots_next(&own->live->rooms, &cursor));)
        for (size_t i = 0; i < other->seat_count && !other->is_finished; i++)
            if (!other->seats[i]->spectating && other->seats[i]->player->account == saved->account)
                return !saved->spectating && !room->is_finished;
    return false;
}

/* Someone who changed rooms just before the end may be in both. The later room is restored first.
 */
static void restore_seat(Room *room, PlayerTable *players, const SavedSeat *saved, uint32_t host) {
    Token session;
    if (!token_parse(saved->session, &session) ||
        hash_map_get(&players->by_session, session.text) || races_elsewhere(room, saved))
        return;
    Player *player = player_new(players, renames_current(&room->runtime->renames, saved->name),
                                saved->account, saved->player, session);
    players->last_number = max_u32(players->last_number, saved->player);
    player->is_bot = saved->bot;
    player->edition = saved->edition;
    player->had_admin_token = saved->had_admin_token.value;
    text_copy(player->ssh_visitor.text, sizeof player->ssh_visitor.text, saved->ssh_visitor);
    player_await(player, room->runtime->config.grace_ms + 1); /* The room gives up first. */

    Seat *seat = members_seat(room, player, saved->spectating);
    seat->ready = saved->ready;
    seat->wants_rivals = saved->wants_rivals;
    seat->rating = saved->rating;
    seat->role = saved->role;
    seat->chose_role = saved->chose_role;
    seat->letter[0] = saved->letter[0];
    seat->colour = saved->colour;
    seat->view.racer = value_or(saved->racer, NO_RACER);
    seat->clock.awaited_at_lead = saved->awaited_at_lead;
    if (saved->player == host)
        room->host = seat;
}

static void restore_rivals(Room *room, PlayerTable *players, const SavedRoom *saved) {
    Problem unused;
    room->rivals = mem_array(room->rival_capacity = saved->rivals_count, sizeof(Rival));
    for (const SavedRival *one = saved->rivals; room->rival_count < saved->rivals_count; one++) {
        Rival *rival = &room->rivals[room->rival_count++];
        *rival = (Rival){one->player, .letter = {one->letter[0]}, .colour = one->colour,
                         .for_one_race = one->for_one_race};
        text_copy(rival->name, sizeof rival->name, one->name);
        if (one->strategy && !profile_named(&rival->profile, one->strategy, one->skill, &unused))
            profile_named(&rival->profile, NULL, NULL, &unused);
        players->last_number = max_u32(players->last_number, one->player);
    }
    text_copy(room->ghost_maze.text, sizeof room->ghost_maze.text, saved->ghost_maze);
}

static void restore_scores(Room *room, PlayerTable *players, const SavedRoom *saved) {
    Scoreboard *board = &room->scores;
    board->entries = mem_array(board->capacity = saved->scores_count, sizeof(ScoreEntry));
    for (const SavedScore *one = saved->scores; board->count < saved->scores_count; one++) {
        board->entries[board->count++] = (ScoreEntry){.player = one->player,
                                                      .name = mem_string(one->name),
                                                      .letter = {one->letter[0]},
                                                      .colour = one->colour,
                                                      .is_bot = one->bot,
                                                      .over_ssh = one->over_ssh,
                                                      .is_seated = one->is_seated,
                                                      .score = one->score,
                                                      .wins = one->wins};
        players->last_number = max_u32(players->last_number, one->player);
    }
    room->match = (MatchState){saved->match_race, saved->match_over, saved->match_continues};
    Token run;
    for (uint32_t i = 0; i < saved->trials_count && token_parse(saved->trials[i].run, &run); i++)
        average_add_run(&room->average, run, saved->trials[i].time_ms);
}

static void restore_kicks(Room *room, PlayerTable *players, const SavedRoom *saved) {
    room->kicked = saved->kicks_count ? mem_array(KICKS_REMEMBERED, sizeof(Kicked)) : NULL;
    for (const SavedKick *one = saved->kicks; room->kick_count < saved->kicks_count; one++) {
        Kicked *kicked = &room->kicked[room->kick_count++];
        *kicked = (Kicked){one->player, one->account};
        text_copy(kicked->remote.address, sizeof kicked->remote.address, one->address);
        players->last_number = max_u32(players->last_number, one->player);
    }
}

/* Returns the phase for a room that has its round back, or PHASE_LOBBY if that must be dropped. */
static Phase phase_of_round(Room *room, const Restoring *from) {
    Round *round = room->round;
    EventRoom *own = event_room_of(room);
    bool is_over = game_is_over(&round->game), is_saved = from->stored->game_is_saved;
    bool was_shown = round->old_results.length > 0;
    if (own) {
        own->run = round->run;
        is_saved = event_game(&own->live->event, round->run.text)->state == GAME_ENDED;
        if (was_shown && !is_saved) /* The game ends again, and is scored again. */
            scoreboard_clear(&room->scores);
        was_shown &= is_saved;
        room->start_accepted = true;
        room->is_finished = is_saved;
    }
    if (was_shown || (own && is_saved))
        round->save = SAVE_DONE;
    if (!was_shown)
        buffer_free(&round->old_results);
    if (is_over)
        return was_shown ? PHASE_RESULTS : PHASE_RACING;
    return is_saved ? PHASE_LOBBY : PHASE_RACING;
}

/* Returns PHASE_LOBBY for a room that has no round to go on with. */
static Phase restore_game(Room *room, const Restoring *from) {
    const SavedRound *saved = from->saved.round;
    Problem problem;
    if (saved && !restore_round(room, saved, from->stored, from->downtime, &problem))
        runtime_log(room->runtime, LOG_WARN, "a saved game cannot go on: %s", problem.text);
    Phase phase = room->round ? phase_of_round(room, from) : PHASE_LOBBY;
    if (phase != PHASE_LOBBY)
        return phase;
    if (room->round)
        round_free(room);
    for (size_t i = 0; i < room->seat_count; i++)
        room->seats[i]->view.racer = NO_RACER;
    /* Nobody saw the maze of a game that had not reached go, so it starts again on another. */
    room->starts_on_return =
        is_starting(&from->saved) && !room_has_stand_ins(room) && !event_room_of(room);
    room->match.race -= is_starting(&from->saved) && room->match.race > 0;
    room->match.continues = false;
    room->is_finished |= saved && event_room_of(room);
    room_remove_stand_ins(room);
    return PHASE_LOBBY;
}

/* Sets `id` if the room stays open. */
static bool restore_room(const Restoring *from, SlotId *id, Problem *problem) {
    const SavedRoom *saved = &from->saved;
    PlayerTable *players = from->queue->players;
    Room *room = open_room(from, problem);
    if (!room)
        return false;
    room_set_code(room, from->stored->code);
    room->round_number = saved->round_number;
    room->is_finished = saved->is_finished;
    for (uint32_t i = 0; i < saved->seats_count; i++)
        restore_seat(room, players, &saved->seats[i], saved->host);
    if (room->seat_count == 0) {
        room_close(room, ERROR_CLOSED, "");
        return true;
    }
    restore_rivals(room, players, saved);
    restore_scores(room, players, saved);
    restore_kicks(room, players, saved);
    phases_restore(room, restore_game(room, from));
    *id = room->id;
    outage_await_racers(room);
    return true;
}

/* The clock of the last process says how long that ran on. Only the date spans two processes. */
static Downtime downtime_of(const Runtime *runtime, Moment written, Moment complete) {
    Moment last = complete.clock > written.clock ? complete : written;
    uint64_t date_ms = runtime->now + runtime->date_offset;
    return (Downtime){(uint32_t)earliest(last.clock - written.clock, MAX_TIME_LIMIT_S * 1000),
                      (uint32_t)earliest(date_ms - earliest(last.date_ms, date_ms), INT32_MAX)};
}

void restore_rooms(RatedQueue *queue, EventTable *events, const StoredRoom *first) {
    RoomTable *rooms = queue->rooms;
    Runtime *runtime = events->runtime;
    size_t open_before = rooms->all.count, overdue_count = 0, overdue_capacity = 0;
    uint32_t outage_ms = UINT32_MAX, racing_before = rooms->racing;
    SlotId *overdue = NULL; /* By then every client has given up. */
    for (const StoredRoom *stored = first; stored && runtime->config.keeps_rooms;
         stored = stored->next) {
        Restoring from = {queue, events, stored,
                          .downtime = downtime_of(runtime, stored->written, stored->complete)};
        void *arena = NULL;
        Problem problem = {"another room has its code"};
        SlotId id = 0;
        outage_ms = min_u32(outage_ms, from.downtime.outage_ms);
        if (hash_map_get(&rooms->by_code, stored->code) ||
            !saved_decode(&SAVED_ROOM_SCHEMA, stored->state, &from.saved, &arena, &problem) ||
            !restore_room(&from, &id, &problem))
            runtime_log(runtime, LOG_WARN, "a saved room was not opened again: %s", problem.text);
        arena_free(arena);
        overdue = mem_grow(overdue, overdue_count, &overdue_capacity, sizeof id);
        if (from.downtime.outage_ms > runtime->config.grace_ms)
            overdue[overdue_count++] = id;
    }
    if (rooms->all.count > open_before)
        runtime_log(runtime, LOG_INFO, "rooms opened again after %u ms away: %zu, with %u racing",
                    outage_ms, rooms->all.count - open_before, rooms->racing - racing_before);
    for (size_t i = 0; i < events->stored_count; i++)
        if (events->stored[i]->must_resume)
            resuming_resume_event(events->stored[i]);
    for (size_t i = 0; i < overdue_count; i++) {
        Room *room = slots_get(&rooms->all, overdue[i]);
        if (room)
            outage_void_game(room);
    }
    free(overdue);
}
