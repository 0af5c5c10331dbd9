#include "server/core/onlookers.h"

#include <string.h>

#include "server/core/admin/marks.h"
#include "server/core/origins.h"
#include "server/core/peer.h"
#include "server/core/player.h"
#include "server/core/room.h"

enum { SEATS_KEPT_FOR_TERMINALS = 200 };

SlotId server_connect_onlooker(Server *server, uint64_t link, const Remote *remote, Millis now) {
    Remote from_web = *remote;
    from_web.is_web = true;
    Peer *peer = slots_get(&server->peers, server_connect(server, link, &from_web, now));
    const Mark *ban = marks_find(server, MARK_BAN_ADDRESS, remote->address);
    if (ban)
        peer_fail(peer, "banned", mark_explain(ban, "you are banned from this server").text);
    if (!peer->closing)
        player_attach(player_new_nameless(server), peer);
    return peer->id;
}

size_t onlookers_others_in(const Room *room) {
    size_t count = 0;
    for (size_t i = 0; i < room->seat_count; i++)
        count += !is_onlooker(room->seats[i]->player);
    return count;
}

Notice onlookers_objection_to_watching(const Room *room, const Player *player) {
    if (is_onlooker(player) && room_spectators(room) >= MAX_SPECTATORS - SEATS_KEPT_FOR_TERMINALS)
        return (Notice){"room_full", "the room has all the spectators it takes from the web"};
    return room_objection_to_role(room, true);
}

void onlookers_expel(Server *server, const char *address, Notice why) {
    size_t cursor = 0;
    for (Peer *peer; (peer = slots_next(&server->peers, &cursor));)
        if (peer->origin->remote.is_web && strcmp(peer->origin->remote.address, address) == 0)
            peer_fail(peer, why.code, why.message);
}

static void dismiss_all(Room *room, const char *code, const char *sentence) {
    for (size_t i = room->seat_count; i-- > 0;)
        if (is_onlooker(room->seats[i]->player))
            room_remove(room->seats[i], code, sentence);
}

void onlookers_review(Room *room) {
    if (room->settings.is_private || room_is_locked(room) || room->settings.daily)
        dismiss_all(room, "private", "the room is no longer public");
}

/* An event's room ends by its schedule, once a delayed audience has seen the game. */
void onlookers_leave_with(const Seat *seat) {
    Room *room = seat->room;
    if (!room->fixture && !is_onlooker(seat->player) && onlookers_others_in(room) == 1)
        dismiss_all(room, "closed", "everyone has left the room");
}
