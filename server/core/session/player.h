/* A player is someone who has logged in. A seated player outlives a dropped connection for the
 * grace period, and can resume on a new one. */
#pragma once

#include "server/core/session/access.h"
#include "server/core/session/names.h"
#include "server/core/session/peer.h"

struct Seat;

/* Sessions know nothing of rooms. They reach a player's seat only through these callbacks. */
typedef struct {
    const char *(*room_code)(const struct Seat *seat);
    void (*on_dropped)(struct Seat *seat);
    void (*on_resumed)(struct Seat *seat);
    void (*remove)(struct Seat *seat, ErrorCode code, const char *sentence);
} SeatCallbacks;

typedef struct {
    Runtime *runtime;
    const SeatCallbacks *seats;
    HashMap by_session; /* leaves out web spectators */
    HashMap names;      /* holds NameUse */
    AccessList access;
    uint32_t last_number;
    uint32_t online_version; /* It changes when a player comes, goes, or enters or leaves a room. */
    uint32_t online_version_elsewhere; /* the same for the rest of a cluster */
} PlayerTable;

typedef struct Player {
    Runtime *runtime;
    Peer *peer;        /* NULL while away */
    struct Seat *seat; /* NULL outside a room */
    PlayerTable *table;
    PeerKind kind;
    uint32_t number; /* the player's ID on the wire */
    char *name;      /* A web spectator has no name, number or session. */
    NameUse *name_use;
    AccountId account;
    bool is_bot;
    Token ssh_visitor; /* the same each time that they come over ssh; empty for anyone else */
    uint32_t edition;  /* of the wire, as far as their client can show it */
    bool has_admin_token;
    bool had_admin_token; /* before a restart; they must give it again when they resume */
    Token session;        /* the hash of the session's token, which only the client keeps */
    Deadline grace;
    Millis awaited_until; /* A server that is stopping waits this long for a reconnection. */
    Rate chat;
    Rate restarts;
    Rate links;
    Rate link_codes;
    Optional lobby_lines_seen; /* set once they have asked who is online */
    Buffer roster;             /* the names sent so far for this organiser's next event */
    uint32_t roster_count;
} Player;

/* `number` is 0 for the next one. Follow with player_welcome, or else give the player a seat and
 * call player_await. */
Player *player_new(PlayerTable *players, const char *name, AccountId account, uint32_t number,
                   Token session);

/* Keeps the seat of a player who is away for this long. */
void player_await(Player *player, Millis span);

/* Gives a new or resuming player this connection, and all that they need to go on. */
void player_welcome(Player *player, Peer *peer, uint32_t version, const char *session_token,
                    const char *why_guest);

/* A web spectator needs no login, and gets no welcome. */
void player_attach_web_spectator(PlayerTable *players, Peer *peer);

static inline bool player_is_web_spectator(const Player *player) {
    return player->kind == PEER_WEB_SPECTATOR;
}

static inline bool player_is_over_ssh(const Player *player) {
    return player->ssh_visitor.text[0] && !player->is_bot;
}

/* Starts the wait for the next sign of life, which is shorter in a room. */
void player_restart_heartbeat(Player *player);

/* Tells a client that can use them where the servers of the cluster are. */
void player_tell_servers(const Player *player);

/* Does nothing for a player who is in no room. */
void player_leave_room(Player *player);

/* Takes the seat, and closes the connection. The player is freed. */
void player_expel(Player *player, Refusal why);

/* Frees a player who has neither a connection nor a seat. */
void player_free_if_gone(Player *player);

/* Counts one more game begun at the player's wish. Past the limit, it refuses the request. */
bool player_may_restart(Player *player);

/* Counts one more line of chat. It refuses a blank line, a muted player, or one who says too much.
 */
bool player_may_chat(Player *player, const char *text);

Handler handle_bye;

typedef enum { AUTHORITY_NONE, AUTHORITY_ORGANISER, AUTHORITY_ADMIN } Authority;

Authority player_authority(const Player *player);

/* Admins and moderators may. The role gives no Authority, as it has no say in events. */
bool player_may_moderate(const Player *player);

/* Gives the player their new name. The caller has the others told. */
void player_rename(Player *player, const char *name);

/* Tells the player that a moderator has changed their name. */
void player_tell_name(const Player *player);

/* Returns "admin", "organiser", "moderator" or NULL. */
const char *player_authority_name(const Player *player);
