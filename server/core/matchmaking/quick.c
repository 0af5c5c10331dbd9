#include "server/core/matchmaking/quick.h"

#include "server/core/matchmaking/hosted.h"
#include "server/core/matchmaking/stand_ins.h"
#include "server/core/records/saving.h"
#include "server/core/room/members.h"
#include "server/core/room/phases.h"
#include "server/core/room/round.h"

/* The long countdown lets a few more join once two have met. */
enum { QUICK_RACERS = 8, QUICK_COUNTDOWN_S = 8 };

/* These apply only to a player who has asked for rivals. */
enum {
    WAIT_FOR_PEOPLE_MS = 5000,
    WAIT_FOR_GHOSTS_MS = 1000,
    WAIT_FOR_RACE_MS = 20000,    /* for the end of a race against rivals */
    WAIT_FOR_REMATCH_MS = 10000, /* for others to be ready */
    JOINABLE_FOR_MS = 15000,     /* An older race may have been abandoned. */
};

static const SettingsPatch QUICK_SETTINGS = {.countdown_s = {true, QUICK_COUNTDOWN_S}};

/* Those who stay for a rematch have nobody to wait for. */
static void shorten_countdown(Room *room) {
    if (room->settings.countdown_s == QUICK_COUNTDOWN_S)
        room->settings.countdown_s = REMATCH_COUNTDOWN_S;
}

static bool is_open_to_all(const Room *room) {
    return room->policy == &QUICK_POLICY && room->settings.mode->id == MODE_RACE &&
           round_mode(room)->edition == 0 && !room->settings.is_private && !room_is_locked(room);
}

/* Otherwise a newcomer would wait for someone who may have walked away. */
static bool all_are_ready(const Room *room) {
    for (size_t i = 0; i < room->seat_count; i++)
        if (!room->seats[i]->spectating && !room->seats[i]->ready)
            return false;
    return room->phase != PHASE_RACING;
}

static bool has_just_begun_with_rivals(const Room *room) {
    return room->phase == PHASE_RACING && room_has_stand_ins(room) &&
           round_elapsed(room) < JOINABLE_FOR_MS;
}

static Room *find_room(const RoomTable *rooms, const Player *player, bool (*suits)(const Room *)) {
    size_t cursor = 0;
    for (Room *room; (room = slots_next(&rooms->all, &cursor));)
        if (is_open_to_all(room) && (!player->seat || player->seat->room != room) && suits(room) &&
            room->racer_count < QUICK_RACERS && !room_check_capacity(room, false).code &&
            !room_has_kicked(room, player))
            return room;
    return NULL;
}

/* A player who will wait for the next race may also join someone who is racing rivals. */
static Room *find_people(const RoomTable *rooms, const Player *player, bool will_wait) {
    Room *room = find_room(rooms, player, all_are_ready);
    return room || !will_wait ? room : find_room(rooms, player, has_just_begun_with_rivals);
}

bool quick_has_people_waiting(const RoomTable *rooms, const Player *player) {
    return find_people(rooms, player, false) != NULL;
}

static void take_seat(Room *room, Player *player, bool wants_rivals) {
    Seat *seat = members_add(room, player, false, NULL);
    seat->wants_rivals = wants_rivals;
    members_set_ready(seat, true);
}

/* Returns a racer who asked for rivals, and is ready for a race that has not begun. */
static Seat *find_waiting(const Room *room) {
    if (!is_open_to_all(room) || room->runtime->is_draining || room->match.continues ||
        room->phase == PHASE_PREPARING || room->phase == PHASE_COUNTDOWN)
        return NULL;
    for (size_t i = 0; i < room->seat_count; i++)
        if (room->seats[i]->wants_rivals && room->seats[i]->ready && room->seats[i]->player->peer)
            return room->seats[i];
    return NULL;
}

static bool is_alone(const Room *room) {
    return room->racer_count == 1 && room->rival_count == 0 && room->phase != PHASE_RACING;
}

static void start_with_rivals(Room *room, const GhostSearch *found) {
    const Seat *seat = find_waiting(room);
    if (!seat || !is_alone(room))
        return;
    stand_ins_add(room, seat->player->table, found);
    shorten_countdown(room);
    phases_start(room);
}

static void start_with_bots(void *room) {
    start_with_rivals(room, &(GhostSearch){0});
}

static void on_ghosts_found(void *rooms, StoreJob *job) {
    Room *room = slots_get(&((RoomTable *)rooms)->all, job->callback.owner);
    if (!room)
        return;
    room->awaits_ghosts = false;
    const Seat *seat = find_waiting(room);
    if (!seat || seat->player->account != job->ghosts.player || job->refusal ||
        !deadline_is_set(&room->policy_timer) || room->policy_timer.expire != start_with_bots)
        return;
    if (!stand_ins_may_be_ghosts(&room->settings))
        job->ghosts = (GhostSearch){.level_ms = job->ghosts.level_ms};
    start_with_rivals(room, &job->ghosts);
}

/* A guest gets bots, as the store cannot tell which mazes they have played. */
static void look_for_rivals(Room *room, const Player *player) {
    bool asks = player->account && !runtime_check_store(room->runtime).code;
    room->policy_timer = (Deadline){.expire = start_with_bots, .owner = room};
    runtime_set_deadline(room->runtime, &room->policy_timer, asks ? WAIT_FOR_GHOSTS_MS : 0);
    if (!asks || room->awaits_ghosts)
        return;
    room->awaits_ghosts = true;
    runtime_add_store_job(room->runtime, STORE_FIND_GHOSTS,
                          (StoreCallback){on_ghosts_found, room->table, room->id})
        ->ghosts.player = player->account;
}

/* Moves one waiting player to other people, or to a room of their own, or finds them rivals. */
static void on_wait_over(void *owner) {
    Room *room = owner;
    Seat *seat = find_waiting(room);
    if (!seat)
        return;
    Player *player = seat->player;
    Room *other = find_people(room->table, player, is_alone(room) && room->round);
    Settings settings;
    Problem unused;
    if (!other && is_alone(room)) {
        look_for_rivals(room, player);
        return;
    }
    if (!other && !rooms_check_capacity(room->table).code &&
        settings_create(&settings, &QUICK_SETTINGS, &unused))
        other = room_open(room->table, &settings, &QUICK_POLICY);
    runtime_set_deadline(room->runtime, &room->policy_timer, other ? 0 : WAIT_FOR_PEOPLE_MS);
    if (other) {
        members_remove(seat, ERROR_MOVED, "you were moved to a room that starts sooner");
        take_seat(other, player, true);
    }
}

static Millis time_to_wait(const Room *room) {
    if (is_alone(room))
        return room->round_number > 0 ? 0 : WAIT_FOR_PEOPLE_MS;
    return room->phase == PHASE_RACING ? WAIT_FOR_RACE_MS : WAIT_FOR_REMATCH_MS;
}

static void on_change(Room *room) {
    Deadline *timer = &room->policy_timer;
    Millis due = room->runtime->now + time_to_wait(room);
    if (room_has_stand_ins(room) && room->phase != PHASE_RACING && room->racer_count != 1) {
        room_remove_stand_ins(room); /* Someone has come before go, and is the better rival. */
        phases_start(room);
    }
    bool is_looking = deadline_is_set(timer) && timer->expire == start_with_bots;
    if (!find_waiting(room) || (is_looking && !is_alone(room)))
        runtime_cancel_deadline(room->runtime, timer);
    if (find_waiting(room) && (!deadline_is_set(timer) || (!is_looking && due < timer->due))) {
        timer->expire = on_wait_over;
        timer->owner = room;
        deadlines_set(&room->runtime->deadlines, timer, due);
    }
}

static void begin_maze(const Room *room, Setup *setup) {
    MazeRecipe recipe = {0};
    Problem unused;
    if (maze_id_parse(room->ghost_maze.text, &recipe.spec, &unused))
        setup_begin(setup, room->settings.mode, &recipe, (Token){0});
    else
        policy_begin_random_maze(room, setup);
}

static void on_go(Room *room) {
    shorten_countdown(room);
    if (room->ghost_maze.text[0]) {
        room->round->ranked = false;
        room->round->why_unranked = "the ghosts' maze was already public";
    }
}

const RoomPolicy QUICK_POLICY = {
    .name = "quick",
    .has_host = true,
    .is_ready = policy_enough_are_ready,
    .on_change = on_change,
    .begin_maze = begin_maze,
    .on_go = on_go,
    .save = saving_save_game,
    .check_lobby_timeout = policy_close_idle_room,
};

void handle_quick(RoomTable *rooms, Peer *peer, const Message *message) {
    bool wants_rivals = message->quick.rivals.value;
    Room *room = find_people(rooms, peer->player, wants_rivals);
    if (!room)
        room = hosted_open_room(rooms, peer, &QUICK_SETTINGS, &QUICK_POLICY);
    if (room)
        take_seat(room, peer->player, wants_rivals);
}
