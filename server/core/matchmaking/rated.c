#include "server/core/matchmaking/rated.h"

#include "server/core/records/saving.h"
#include "server/core/room/phases.h"
#include "server/core/room/round.h"

/* Nobody can hold the others up for longer than these. */
enum { FINISH_WINDOW_S = 30, TIME_LIMIT_S = 120 };

static Refusal check_join(const Room *room, bool spectating) {
    (void)room;
    return spectating
               ? NO_REFUSAL
               : (Refusal){ERROR_RATED_ROOM, "that race is rated: watch it, or enter the queue"};
}

static Refusal check_request(const Seat *seat, MessageType type) {
    (void)seat;
    return type == MSG_ROLE ? (Refusal){ERROR_RATED_ROOM, "a rated room's racers are fixed"}
                            : NO_REFUSAL;
}

static bool is_never_ready(const Room *room) {
    (void)room;
    return false;
}

static void report_who_stayed(Room *room, bool was_called_off) {
    const RatedCallbacks *callbacks = room->policy_data;
    room->is_finished = true;
    for (size_t i = 0; i < room->seat_count; i++)
        if (!room->seats[i]->spectating && room->seats[i]->player->peer)
            callbacks->on_stayed(callbacks->context, room->seats[i]->player, was_called_off);
}

/* A racer who has lost the connection is not entered, so that it costs them no rating. */
static bool check_racers(Room *room, Problem *problem) {
    for (size_t i = 0; i < room->seat_count; i++)
        room->seats[i]->ready &= room->seats[i]->player->peer != NULL;
    phases_end_countdown(room);
    return room_count_racers_here(room) >= 2 ||
           problem_set(problem, "the others left before the start");
}

static void on_go(Room *room) {
    report_who_stayed(room, false);
}

static void on_called_off(Room *room) {
    report_who_stayed(room, true);
}

static Refusal close_room(const Room *room) {
    (void)room;
    return (Refusal){ERROR_GAME_OVER, "this rated race is over"};
}

static bool leave_unrated(Room *room) {
    room->round->why_unrated = "the server was interrupted, and not everyone could race on";
    return true;
}

static const RoomPolicy RATED_POLICY = {
    .name = "rated",
    .is_rated = true,
    .check_join = check_join,
    .check_request = check_request,
    .is_ready = is_never_ready,
    .begin_maze = policy_begin_random_maze,
    .before_go = check_racers,
    .on_go = on_go,
    .on_called_off = on_called_off,
    .on_void = leave_unrated,
    .save = saving_save_game,
    .check_lobby_timeout = close_room,
};

/* The limit on rooms does not apply, so other people's rooms cannot crowd the queue out. */
Room *rated_room_open(RoomTable *rooms, RatedCallbacks *callbacks) {
    SettingsPatch patch = {.countdown_s = some(RATED_COUNTDOWN_S),
                           .finish_window_s = some(FINISH_WINDOW_S),
                           .time_limit_s = some(TIME_LIMIT_S)};
    Settings settings;
    Problem unused;
    settings_create(&settings, &patch, &unused);
    Room *room = room_open(rooms, &settings, &RATED_POLICY);
    room->policy_data = callbacks;
    return room;
}

bool rated_room_is_over(const Room *room) {
    return room->policy == &RATED_POLICY && room->is_finished && room->phase != PHASE_RACING;
}
