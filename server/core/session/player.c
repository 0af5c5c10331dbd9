#include "server/core/session/player.h"

#include <string.h>

#include "base/memory.h"
#include "server/core/session/limits.h"

enum {
    PING_IN_ROOM_AFTER_MS = 3000,
    PING_OUTSIDE_AFTER_MS = 30000,
    ANSWER_IN_ROOM_WITHIN_MS = 5000,
    ANSWER_OUTSIDE_WITHIN_MS = 30000,
    TIME_TO_REDIAL_MS = 5000,
};

void player_free_if_gone(Player *player) {
    if (player->peer || player->seat)
        return;
    runtime_cancel_deadline(player->runtime, &player->grace);
    if (!player_is_web_spectator(player)) {
        hash_map_remove(&player->table->by_session, player->session.text);
        player->table->online_version++;
        player->name_use->guest = NULL;
        names_release(&player->table->names, player->name_use);
    }
    buffer_free(&player->roster);
    free(player->name);
    free(player);
}

static void end_grace(void *owner) {
    Player *player = owner;
    player->table->seats->remove(player->seat, ERROR_TIMED_OUT, "you were away for too long");
}

void player_await(Player *player, Millis span) {
    runtime_set_deadline(player->runtime, &player->grace, span);
}

/* A seated player waits out the grace period. Any other is freed. */
static void on_peer_closed(Peer *peer) {
    Player *player = peer->player;
    Runtime *runtime = player->runtime;
    peer->player = NULL;
    player->peer = NULL;
    if (!player->seat) {
        player_free_if_gone(player);
        return;
    }
    if (runtime->is_draining)
        player->awaited_until = runtime->now + TIME_TO_REDIAL_MS;
    player_await(player, player_is_web_spectator(player) ? 0 : runtime->config.grace_ms);
    player->table->seats->on_dropped(player->seat);
}

void player_restart_heartbeat(Player *player) {
    Peer *peer = player->peer;
    Millis due = peer->heard_at + PING_IN_ROOM_AFTER_MS;
    if (!player->seat) /* Rounding to a second lets thousands of idle players share a wake-up. */
        due = (peer->heard_at + PING_OUTSIDE_AFTER_MS + 999) / 1000 * 1000;
    deadlines_set(&player->runtime->deadlines, &peer->timeout, due);
}

/* Input only notes its time, and the deadline catches up here, so a move never touches the heap.
 * A peer is always pinged before it is dropped, as the silence may have been this machine's. */
static void check_heartbeat(void *owner) {
    Peer *peer = owner;
    Player *player = peer->player;
    if (player_is_web_spectator(player)) { /* It never answers, but a page needs signs of life. */
        peer_send(peer, &(Message){MSG_PING, .ping = {0}});
        runtime_set_deadline(peer->runtime, &peer->timeout, PING_IN_ROOM_AFTER_MS);
    } else if (peer->pinged) {
        peer_close(peer); /* No error is sent, so that the client resumes when it wakes. */
    } else {
        player_restart_heartbeat(player);
        if (peer->timeout.due > peer->runtime->now)
            return;
        peer->pinged = true;
        peer_send(peer, &(Message){MSG_PING, .ping = {0}});
        runtime_set_deadline(peer->runtime, &peer->timeout,
                             player->seat ? ANSWER_IN_ROOM_WITHIN_MS : ANSWER_OUTSIDE_WITHIN_MS);
    }
}

static Player *new_nameless(PlayerTable *players, PeerKind kind) {
    Player *player = MEM_NEW(Player);
    *player = (Player){players->runtime, .table = players, .kind = kind,
                       .grace = {.expire = end_grace, .owner = player}};
    return player;
}

Player *player_new(PlayerTable *players, const char *name, AccountId account, uint32_t number,
                   Token session) {
    Player *player = new_nameless(players, PEER_PLAYER);
    player->number = number ? number : ++players->last_number;
    player->name = mem_string(name);
    player->name_use = names_hold(&players->names, name);
    player->account = account;
    player->session = session;
    hash_map_add(&players->by_session, player->session.text, player);
    players->online_version++;
    player->name_use->guest = account ? NULL : player;
    return player;
}

static void attach(Player *player, Peer *peer) {
    Peer *old = player->peer;
    if (old) { /* Detach the old connection first, so that its closing does not cost the seat. */
        old->player = NULL;
        old->on_close = NULL;
        peer_fail(old, ERROR_REPLACED, "this session was resumed on another connection");
    }
    player->peer = peer;
    player->edition = player_is_web_spectator(player) ? WIRE_EDITION : peer->edition;
    peer->player = player;
    peer->on_close = on_peer_closed;
    peer->timeout.expire = check_heartbeat;
    runtime_cancel_deadline(player->runtime, &player->grace);
    player_restart_heartbeat(player);
}

void player_attach_web_spectator(PlayerTable *players, Peer *peer) {
    attach(new_nameless(players, PEER_WEB_SPECTATOR), peer);
}

void player_welcome(Player *player, Peer *peer, uint32_t version, const char *session_token,
                    const char *why_guest) {
    const SeatCallbacks *seats = player->table->seats;
    attach(player, peer);

    /* A player on another machine has dialled an address that works, which beats a guess. */
    const JoinInfo *join = &player->runtime->config.join;
    const SshInfo *ssh = &player->runtime->config.ssh;
    bool has_dialled = !peer->usage->remote.is_loopback && !peer->is_ssh;
    bool gives_address = join->address[0] && (join->is_advertised || !has_dialled);
    Welcome welcome = {
        .version = min_u32(version, PROTOCOL_VERSION),
        .player = player->number,
        .name = player->name,
        .session = session_token,
        .grace_ms = player->runtime->config.grace_ms,
        .room = player->seat ? seats->room_code(player->seat) : NULL,
        .guest = some(!player->account),
        .why_guest = why_guest,
        .has_bots = some(true),
        .web_play = only_if(player->runtime->config.web_play.draw_qr != NULL),
        .date = some(runtime_date(player->runtime)),
        .role = player_authority_name(player),
        .join_address = gives_address ? join->address : NULL,
        .join_fingerprint = join->fingerprint.text[0] ? join->fingerprint.text : NULL,
        .ssh_port = {ssh->port != 0, ssh->port},
        .ssh_host = ssh->port && (ssh->is_advertised || !has_dialled) ? ssh->host : NULL,
    };
    peer_send(peer, &(Message){MSG_WELCOME, .welcome = welcome});
    player_tell_servers(player);
    if (player->seat)
        seats->on_resumed(player->seat);
}

void player_tell_servers(const Player *player) {
    const Buffer *message = &player->runtime->servers_message;
    if (player->peer && player->peer->follows_redirects && message->length > 0)
        peer_write(player->peer, message->bytes, message->length);
}

void player_leave_room(Player *player) {
    if (player->seat)
        player->table->seats->remove(player->seat, ERROR_LEFT, "you left the room");
}

void player_expel(Player *player, Refusal why) {
    Peer *peer = player->peer;
    if (player->seat)
        player->table->seats->remove(player->seat, why.code, why.message);
    if (peer)
        peer_fail(peer, why.code, why.message);
}

bool player_may_restart(Player *player) {
    static const RateLimit LIMIT = {.burst = 30, .interval_ms = 100};
    bool allowed = rate_allows(&player->restarts, LIMIT, player->runtime->now);
    if (!allowed)
        peer_refuse(player->peer, ERROR_TOO_MANY_REQUESTS, "slow down: at most 10 starts a second");
    return allowed;
}

bool player_may_chat(Player *player, const char *text) {
    Peer *peer = player->peer;
    RateLimit limit = player->runtime->config.limits.chat;
    const AccessRule *mute =
        access_find(&player->table->access, ACCESS_MUTE, player->name_use->key);
    if (text[strspn(text, " ")] == '\0')
        peer_refuse(peer, ERROR_BAD_MESSAGE, "there is nothing to say");
    else if (mute)
        peer_refuse(peer, ERROR_MUTED,
                    access_explain(mute, "the server's host has muted you").text);
    else if (!rate_allows(&player->chat, limit, player->runtime->now))
        limits_refuse(peer, ERROR_TOO_MUCH_CHAT, "lines of chat", limit);
    else
        return true;
    return false;
}

void handle_bye(Peer *peer, const Message *message) {
    (void)message;
    if (peer->player)
        player_leave_room(peer->player);
    peer_close(peer);
}

static bool was_granted(const Player *player, AccessKind role) {
    return player->account && access_find(&player->table->access, role, player->name_use->key);
}

static bool can_use_roles(const Player *player) {
    return !player->peer || !(player->peer->is_browser || player->peer->is_ssh);
}

Authority player_authority(const Player *player) {
    if (!can_use_roles(player))
        return AUTHORITY_NONE;
    if (player->has_admin_token || was_granted(player, ACCESS_ADMIN))
        return AUTHORITY_ADMIN;
    return was_granted(player, ACCESS_ORGANISER) ? AUTHORITY_ORGANISER : AUTHORITY_NONE;
}

bool player_may_moderate(const Player *player) {
    return player_authority(player) == AUTHORITY_ADMIN ||
           (can_use_roles(player) && was_granted(player, ACCESS_MODERATOR));
}

void player_rename(Player *player, const char *name) {
    NameUse *use = names_hold(&player->table->names, name);
    names_release(&player->table->names, player->name_use);
    player->name_use = use;
    free(player->name);
    player->name = mem_string(name);
    player->table->online_version++;
}

/* Every released client shows an announcement. */
void player_tell_name(const Player *player) {
    Problem news;
    problem_set(&news, "A moderator has changed your name to %s. Your records are kept under it.",
                player->name);
    peer_send(player->peer, &(Message){MSG_RENAMED, .renamed = {player->name}});
    peer_send(player->peer, &(Message){MSG_ANNOUNCEMENT, .say = {news.text}});
}

const char *player_authority_name(const Player *player) {
    Authority authority = player_authority(player);
    if (authority == AUTHORITY_NONE)
        return player_may_moderate(player) ? ACCESS_NAMES[ACCESS_MODERATOR] : NULL;
    return ACCESS_NAMES[authority == AUTHORITY_ADMIN ? ACCESS_ADMIN : ACCESS_ORGANISER];
}
