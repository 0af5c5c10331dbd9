#include "server/core/cluster/placement.h"

#include "server/core/cluster/members.h"
#include "server/core/cluster/redirect.h"
#include "server/core/cluster/relay.h"
#include "server/core/cluster/sync.h"
#include "server/core/events/entry.h"
#include "server/core/matchmaking/directory.h"
#include "server/core/matchmaking/quick.h"
#include "server/core/recovery/room_keys.h"
#include "server/core/session/limits.h"
#include "server/core/session/ssh_visitor.h"

enum { LISTS_LAST_MS = 1000, BUSY_PLAYERS = 200 };

static Placed after_sync(const Request *request, const char *key) {
    if (request->is_looked_up || cluster_is_cut_off(request->cluster))
        return PLACED_HERE;
    sync_look_up(request->cluster, request->peer, key);
    return PLACED_LATER;
}

/* A client that is sent to this same server asks again, and by then the room may have an owner. */
static Placed send_to(const Request *request, ServerId server) {
    Cluster *cluster = request->cluster;
    Peer *peer = request->peer;
    const Member *to = members_find(cluster, server == BETWEEN_SERVERS ? cluster->self : server);
    if (!to || server == cluster->self)
        return PLACED_HERE;
    bool is_hello = request->message->type == MSG_HELLO, is_between = server == BETWEEN_SERVERS;
    if (is_hello ? request->message->hello.follows_redirects.value : peer->follows_redirects)
        redirect_send(cluster, peer, to, is_hello ? (Blob){0} : request->encoded);
    else if ((is_hello || player_is_web_spectator(peer->player)) &&
             (is_between || peer->is_relayed || peer->is_surplus))
        peer_close(peer); /* With no error, it tries again. */
    else if (is_hello || player_is_web_spectator(peer->player))
        relay_start(cluster, peer, to, request->encoded);
    else if (is_between)
        peer_refuse(peer, ERROR_ELSEWHERE,
                    "that is moving to another server: try again in a moment");
    else
        redirect_explain(peer, to);
    return PLACED_ELSEWHERE;
}

static Placed with_key(const Request *request, const char *key) {
    return request->is_looked_up ? send_to(request, request->peer->lookup.owner)
                                 : after_sync(request, key);
}

/* Where there is a choice, only a client that can follow is sent away, and only once. */
static Placed by_choice(const Request *request, ServerId chosen) {
    return request->peer->was_redirected || !request->peer->follows_redirects ||
                   cluster_is_cut_off(request->cluster)
               ? PLACED_HERE
               : send_to(request, chosen);
}

static Placed with_seat(const Request *request) {
    Cluster *cluster = request->cluster;
    const Hello *hello = &request->message->hello;
    const PlayerTable *players = cluster->admin->players;
    Peer *peer = request->peer;
    Token key =
        hello->session ? token_from_text(hello->session) : ssh_visitor_identify(peer, hello);
    if (hash_map_get(&players->by_session, key.text) ||
        ssh_visitor_find_seated(players, peer, hello))
        return PLACED_HERE;
    /* The racer may have a seat on a server that it has yet to try. */
    if (hello->session && hello->keeps_steps.value && cluster_is_cut_off(cluster) &&
        cluster->member_count > 1) {
        peer_close(peer);
        return PLACED_ELSEWHERE;
    }
    Placed placed = key.text[0] ? with_key(request, key.text) : PLACED_HERE;
    return placed == PLACED_HERE && peer->is_surplus && hello->follows_redirects.value &&
                   !hello->admin_token && !hello->was_redirected.value
               ? send_to(request, members_choose_for_room(cluster))
               : placed;
}

/* Past the limit on guesses, not even a redirect may show that a code is right. */
static Placed with_room(const Request *request) {
    const Admin *admin = request->cluster->admin;
    const Message *message = request->message;
    Peer *peer = request->peer;
    const char *typed = message->type == MSG_JOIN ? message->join.code : message->admin.room;
    if (message->type == MSG_JOIN && message->join.follow && player_is_web_spectator(peer->player))
        return directory_find_public_seat(admin->players, message->join.follow)
                   ? PLACED_HERE
                   : with_key(request, room_key_of_name(message->join.follow).text);
    RoomCode code;
    Problem unused;
    if (!typed || !room_code_parse(typed, &code, &unused) ||
        hash_map_get(&admin->rooms->by_code, code.text) || !limits_has_left(peer, ALLOW_GUESSES))
        return PLACED_HERE;
    return with_key(request, code.text);
}

static LiveEvent *event_of(const Request *request) {
    const Message *message = request->message;
    LiveEvent *live = NULL;
    size_t matches = live_match(request->cluster->admin->events, request->peer->player,
                                message->type == MSG_EVENT_EDIT ? message->event_edit.event
                                                                : message->event_request.event,
                                &live);
    return matches == 1 ? live : NULL;
}

/* Going to another server costs the player's seat, as here only playing and watching would. */
static Placed with_event(const Request *request) {
    Cluster *cluster = request->cluster;
    MessageType type = request->message->type;
    const Seat *seat = request->peer->player->seat;
    const LiveEvent *live = event_of(request);
    if (live && (!live->is_copy ||
                 (type == MSG_EVENT_PLAY && request->message->event_request.practice.value)))
        return PLACED_HERE;
    if (!live)
        return after_sync(request, "");
    if (entry_is_in_a_race(seat) || (seat && type != MSG_EVENT_PLAY && type != MSG_EVENT_WATCH)) {
        peer_refuse(request->peer, ERROR_IN_ROOM, "leave your room first");
        return PLACED_ELSEWHERE;
    }
    if (cluster_is_cut_off(cluster) || live->server == cluster->self) { /* or its log is damaged */
        peer_refuse(request->peer, ERROR_STORE_FAILED,
                    "that event cannot be reached just now: try again in a while");
        return PLACED_ELSEWHERE;
    }
    const Member *owner = members_find(cluster, live->server);
    if (owner && member_is_responsive(owner))
        return send_to(request, live->server);
    return request->is_looked_up ? send_to(request, BETWEEN_SERVERS)
                                 : after_sync(request, live->id.text);
}

static Placed with_queue(const Request *request) {
    Cluster *cluster = request->cluster;
    const Player *player = request->peer->player;
    if (request->peer->was_redirected || cluster_is_cut_off(cluster) ||
        queue_has(cluster->queue, player) || queue_check_entry(cluster->queue, player).code)
        return PLACED_HERE;
    return send_to(request, members_choose_for_matchmaking(cluster));
}

/* A busy server has enough people for quick races of its own. */
static Placed with_quick_races(const Request *request) {
    const Cluster *cluster = request->cluster;
    if (quick_has_people_waiting(cluster->admin->rooms, request->peer->player))
        return PLACED_HERE;
    return by_choice(request, cluster->admin->players->by_session.count >= BUSY_PLAYERS
                                  ? members_choose_for_room(cluster)
                                  : members_choose_for_matchmaking(cluster));
}

static Placed place(const Request *request, Placement placement) {
    Cluster *cluster = request->cluster;
    switch (placement) {
    case KNOWING_LISTS:
        if (cluster->runtime->now < cluster->lists_read_at + LISTS_LAST_MS)
            return PLACED_HERE;
        cluster->wants_lists |= !request->is_looked_up;
        return after_sync(request, "");
    case KNOWING_EVENT:
        return event_of(request) ? PLACED_HERE : after_sync(request, "");
    case WITH_SEAT:
        return with_seat(request);
    case WITH_ROOM:
        return with_room(request);
    case WITH_EVENT:
        return with_event(request);
    case WITH_SPACE: /* Someone in the queue runs time trials where the queue is. */
        return queue_has(cluster->queue, request->peer->player)
                   ? PLACED_HERE
                   : by_choice(request, members_choose_for_room(cluster));
    case WITH_QUICK_RACES:
        return with_quick_races(request);
    case WITH_QUEUE:
        return with_queue(request);
    default:
        return after_sync(request, "");
    }
}

Placed placement_place(const Request *request, Placement placement) {
    Placed placed = place(request, placement);
    request->peer->was_redirected &= placed == PLACED_LATER || placement < WITH_SEAT;
    return placed;
}
