#include "server/core/matchmaking/directory.h"

#include <string.h>

#include "server/core/matchmaking/daily.h"
#include "server/core/room/members.h"
#include "server/core/room/roles.h"
#include "server/core/room/round.h"
#include "server/core/session/limits.h"

RoomSummary directory_summarize(const Room *room) {
    return (RoomSummary){
        .code = room->code.text,
        .host_name = room->host ? room->host->player->name : NULL,
        .host_bot = room->host && room->host->player->is_bot,
        .phase = room->phase,
        .racers = room_field(room),
        .rated = {room->policy->is_rated, room->policy->is_rated},
        .spectators = room_spectators(room),
        .locked = room_is_locked(room),
        .settings = settings_describe(&room->settings),
    };
}

void handle_list(RoomTable *rooms, Peer *peer, const Message *message) {
    RoomSummary page[ROOMS_PER_PAGE];
    Rooms list = {.rooms = page, .offset = message->list.offset};
    size_t cursor = 0;
    for (const Room *room; (room = slots_next(&rooms->all, &cursor));) {
        if (room->settings.is_private)
            continue;
        if (list.total++ >= list.offset && list.rooms_count < ROOMS_PER_PAGE)
            page[list.rooms_count++] = directory_summarize(room);
    }
    for (size_t i = 0; i < rooms->listed_elsewhere_count; i++) {
        const RoomSummary *other = rooms->listed_elsewhere[i].rooms.rooms;
        if (!hash_map_get(&rooms->by_code, other->code) && list.total++ >= list.offset &&
            list.rooms_count < ROOMS_PER_PAGE)
            page[list.rooms_count++] = *other;
    }
    if (!player_is_web_spectator(peer->player))
        list.online_version = some(peer->player->table->online_version +
                                   peer->player->table->online_version_elsewhere);
    peer_send(peer, &(Message){MSG_ROOMS, .rooms = list});
}

static Refusal check_join(const Room *room, const Player *player, const Join *join,
                          Problem *problem) {

    if (room_is_locked(room) && !join->password)
        return (Refusal){ERROR_PASSWORD_NEEDED, "this room needs a password"};
    if (room_is_locked(room) && !room_password_matches(room, join->password) &&
        !(player->is_bot && secrets_match(join->password, room->invite.text)))
        return (Refusal){ERROR_WRONG_PASSWORD, "that is not the room's password"};
    Refusal refusal = policy_check_join(room, join->spectate);
    if (!refusal.code)
        refusal = room_check_client(player, room->settings.mode, problem);
    if (!refusal.code)
        refusal = room_check_client(player, round_mode(room), problem);
    if (refusal.code)
        return refusal;
    if (room->round && room->round->game.stays_secret)
        return SECRET_MAZE_REFUSAL;
    if (room_has_kicked(room, player))
        return (Refusal){ERROR_KICKED, "the host has removed you from this room"};
    if (join->spectate)
        return room_check_watching(room, player);
    refusal = room_check_capacity(room, false);
    return refusal.code ? refusal : roles_check(room, join->role, problem);
}

/* One name may have several seats. A racer's comes first. */
const Seat *directory_find_public_seat(const PlayerTable *players, const char *name) {
    const NameUse *use = names_find(&players->names, name);
    const Seat *found = NULL;
    size_t cursor = 0;
    for (const Player *player; use && (player = hash_map_next(&players->by_session, &cursor));)
        if (player->name_use == use && player->seat && !player->seat->room->settings.is_private &&
            (!found || found->spectating || !found->player->peer))
            found = player->seat;
    return found;
}

/* To the web, a private room looks like one that does not exist, so there is nothing to guess. */
static void join_as_web_spectator(const RoomTable *rooms, Peer *peer, const Join *join) {
    RoomCode code;
    Problem problem;
    const Seat *followed =
        join->follow ? directory_find_public_seat(peer->player->table, join->follow) : NULL;
    Room *room = followed ? followed->room : rooms_find(rooms, join->code, &code, &problem);
    Refusal refusal = {ERROR_NO_SUCH_ROOM, "there is no such public room: it may have closed"};
    if (room && !room->settings.is_private)
        refusal = check_join(room, peer->player, &(Join){.spectate = true}, &problem);
    if (peer_passes(peer, refusal))
        members_add(room, peer->player, true, NULL)->follows =
            followed ? followed->player->number : 0;
}

void handle_join(RoomTable *rooms, Peer *peer, const Message *message) {
    if (player_is_web_spectator(peer->player)) {
        peer->takes_deltas = message->join.takes_deltas.value;
        join_as_web_spectator(rooms, peer, &message->join);
        return;
    }
    RoomCode code;
    Problem problem;
    /* Past the limit even a right guess is refused, or guessing could go on. */
    if (!limits_has_left(peer, ALLOW_GUESSES)) {
        limits_refuse(peer, ERROR_TOO_MANY_GUESSES, "wrong room codes and passwords",
                      peer->runtime->config.limits.per_address[ALLOW_GUESSES]);
        return;
    }
    Room *room = rooms_find(rooms, message->join.code, &code, &problem);
    Refusal refusal = room ? check_join(room, peer->player, &message->join, &problem)
                           : (Refusal){ERROR_NO_SUCH_ROOM, problem.text};
    if (!room || (refusal.code && refusal.code == ERROR_WRONG_PASSWORD))
        limits_allow(peer, ALLOW_GUESSES);
    if (peer_passes(peer, refusal))
        members_add(room, peer->player, message->join.spectate, message->join.role);
}
