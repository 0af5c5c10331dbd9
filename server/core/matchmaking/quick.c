#include "server/core/matchmaking/quick.h"

#include "server/core/matchmaking/hosted.h"
#include "server/core/records/saving.h"
#include "server/core/room/members.h"
#include "server/core/room/phases.h"

/* The long countdown lets a few more join once two have met. */
enum { QUICK_RACERS = 8, QUICK_COUNTDOWN_S = 8 };

/* Those who stay for a rematch have nobody to wait for. */
static void shorten_countdown(Room *room) {
    if (room->settings.countdown_s == QUICK_COUNTDOWN_S)
        room->settings.countdown_s = REMATCH_COUNTDOWN_S;
}

static const RoomPolicy QUICK_POLICY = {
    .has_host = true,
    .is_ready = policy_enough_are_ready,
    .begin_maze = policy_begin_random_maze,
    .on_go = shorten_countdown,
    .save = saving_save_game,
    .check_lobby_timeout = policy_close_idle_room,
};

static bool takes_racer(const Room *room, const Player *player) {
    if (room->policy != &QUICK_POLICY)
        return false;
    for (size_t i = 0; i < room->seat_count; i++)
        if (!room->seats[i]->spectating && !room->seats[i]->ready)
            return false; /* The newcomer would wait for someone who may have walked away. */
    return room->settings.mode->id == MODE_RACE && room->phase != PHASE_RACING &&
           room->racer_count < QUICK_RACERS && !room->settings.is_private &&
           !room_is_locked(room) && !room_has_kicked(room, player);
}

void handle_quick(RoomTable *rooms, Peer *peer, const Message *message) {
    (void)message;
    Room *room;
    size_t cursor = 0;
    do
        room = slots_next(&rooms->all, &cursor);
    while (room && !takes_racer(room, peer->player));

    SettingsPatch settings = {.countdown_s = some(QUICK_COUNTDOWN_S)};
    if (!room)
        room = hosted_open_room(rooms, peer, &settings, &QUICK_POLICY);
    if (room)
        members_set_ready(members_add(room, peer->player, false, NULL), true);
}
