#include "server/core/web_spectators.h"

#include <string.h>

#include "server/core/admin/marks.h"
#include "server/core/origins.h"
#include "server/core/peer.h"
#include "server/core/player.h"
#include "server/core/room.h"

enum { SEATS_KEPT_FOR_TERMINALS = 200 };

SlotId server_connect_web_spectator(Server *server, uint64_t link, const Remote *remote,
                                    Millis now) {
    Remote from_web = *remote;
    from_web.is_web = true;
    Peer *peer = slots_get(&server->peers, server_connect(server, link, &from_web, now));
    const Mark *ban = marks_find(server, MARK_BAN_ADDRESS, remote->address);
    if (ban)
        peer_fail(peer, ERROR_BANNED, mark_explain(ban, "you are banned from this server").text);
    if (!peer->closing)
        player_attach(player_new_nameless(server), peer);
    return peer->id;
}

size_t web_spectators_others_in(const Room *room) {
    size_t count = 0;
    for (size_t i = 0; i < room->seat_count; i++)
        count += !is_web_spectator(room->seats[i]->player);
    return count;
}

Refusal web_spectators_objection_to_watching(const Room *room, const Player *player) {
    if (is_web_spectator(player) &&
        room_spectators(room) >= MAX_SPECTATORS - SEATS_KEPT_FOR_TERMINALS)
        return (Refusal){ERROR_ROOM_FULL, "the room has all the spectators it takes from the web"};
    return room_objection_to_role(room, true);
}

void web_spectators_expel(Server *server, const char *address, Refusal why) {
    size_t cursor = 0;
    for (Peer *peer; (peer = slots_next(&server->peers, &cursor));)
        if (peer->origin->remote.is_web && strcmp(peer->origin->remote.address, address) == 0)
            peer_fail(peer, why.code, why.message);
}

static void dismiss_all(Room *room, ErrorCode code, const char *sentence) {
    for (size_t i = room->seat_count; i-- > 0;)
        if (is_web_spectator(room->seats[i]->player))
            room_remove(room->seats[i], code, sentence);
}

void web_spectators_review(Room *room) {
    if (room->settings.is_private || room_is_locked(room) || room->settings.daily)
        dismiss_all(room, ERROR_PRIVATE, "the room is no longer public");
}

/* An event's room ends by its schedule, once a delayed audience has seen the game. */
void web_spectators_leave_with(const Seat *seat) {
    Room *room = seat->room;
    if (!room->fixture && !is_web_spectator(seat->player) && web_spectators_others_in(room) == 1)
        dismiss_all(room, ERROR_CLOSED, "everyone has left the room");
}
