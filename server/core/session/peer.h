/* A peer is one connection as the core sees it. Sending to a NULL or closing peer does nothing, so
 * callers need not check whether a player is away. */
#pragma once

#include "protocol/delta.h"
#include "protocol/reader.h"
#include "server/core/session/address_usage.h"

typedef struct {
    Runtime *runtime;
    Slots all;
    SlotId *to_flush;
    size_t flush_count;
    size_t flush_capacity;
    size_t unflushed_bytes;
    HashMap addresses; /* holds AddressUsage */
    size_t web_spectators;
    size_t surplus;
    uint32_t queries_out;
    Rate full_logged;
    DeltaCache deltas;
} PeerTable;

/* The hash of the public key that a player has proved to be theirs. */
typedef struct {
    bool is_set;
    uint8_t hash[DIGEST_BYTES];
} PlayerKey;

typedef struct Peer Peer;

/* The members that a move reads come first, as fetching them from memory is most of its cost. */
struct Peer {
    const void *prefetch[12]; /* see moves_prefetch; never dereferenced, as they may be stale */
    Runtime *runtime;
    PeerTable *table;
    SlotId id;
    uint64_t link;         /* the pump's name for the connection */
    struct Player *player; /* NULL before `welcome`, and while closing */
    struct Login *login;   /* set between `hello` and `welcome` */
    Peer *partner;         /* of a relayed connection: each gets all that the other sends */
    Reader reader;
    Buffer held; /* a message that has to wait, and all that came after it */
    Buffer output;
    MessageType handling; /* MSG_COUNT between messages */
    bool awaits_flush;
    bool closing;
    bool pinged;
    bool awaits_store; /* Its further messages are held until a store job comes back. */
    bool is_browser, used_https, is_ssh;
    bool is_surplus; /* It came to a full server, and can stay only as an admin. */
    Millis heard_at;
    uint32_t update_delay_ms; /* from its `hello` */
    uint32_t steps_unflushed;
    uint32_t new_faults; /* things that no working client keeps doing; too many close the peer */

    /* The login sets these two, and then the player does. */
    void (*on_close)(Peer *peer);
    Deadline timeout;

    uint32_t edition; /* from its `hello`, as are the next four */
    bool keeps_steps, follows_redirects, was_redirected, takes_deltas;
    bool is_dialled; /* This server opened it, to another. */
    bool is_relayed; /* It comes through another server. */
    struct {
        bool is_done; /* for the first of the held messages */
        ServerId owner;
    } lookup;
    uint32_t queries_out;
    AddressUsage *usage;
    Token nonce;
    PlayerKey ssh_key;
    DigestText fingerprint;      /* of the server's certificate; empty without TLS */
    Deadline retry;              /* for the held messages */
    Rate rates[ALLOWANCE_KINDS]; /* used where the address is not limited */
    Rate requests;
    Rate faults;
    DeltaWriter deltas;
};

/* Handles one type of message. dispatch.c has already checked who may send it, and when. */
typedef void Handler(Peer *peer, const Message *message);

/* The peer is closed unless it says hello in time. */
Peer *peer_new(PeerTable *peers, uint64_t link, const Remote *remote);
void peer_free(Peer *peer);

/* Says who is at the other end, if that turns out to be someone else. */
void peer_set_remote(Peer *peer, const Remote *remote);

/* A renamed player's former name is replaced by the current one, except by the second of these. */
void peer_send(Peer *peer, const Message *message);
void peer_send_with_former_names(Peer *peer, const Message *message);

/* Sends one message that is already encoded, as a delta if the peer takes those. */
void peer_send_encoded(Peer *peer, Blob message);

/* Sends the bytes as they are. */
void peer_write(Peer *peer, const uint8_t *bytes, size_t length);

/* Has the next flush visit this peer. */
void peer_await_flush(Peer *peer);

/* Sends an `error`, and counts it in the metrics. */
void peer_send_error(Peer *peer, ErrorCode code, Error error);

/* Refuses the message being handled, and counts a fault. The connection stays open. */
void peer_refuse(Peer *peer, ErrorCode code, const char *sentence);
void peer_refuse_with(Peer *peer, ErrorCode code, Error error);

/* Sends the refusal, if there is one. Returns whether the check passed. */
bool peer_passes(Peer *peer, Refusal refusal);

/* Sends a fatal error, and closes. The player may still resume. */
void peer_fail(Peer *peer, ErrorCode code, const char *sentence);

/* Lets go of the player now, and of the connection at the next flush. */
void peer_close(Peer *peer);

/* Call when what the held messages waited for has happened. They are handled at the next tick. */
void peer_retry_held(Peer *peer);

/* Whether tokens and invitations are safe from eavesdroppers on this connection. */
bool peer_is_trusted(const Peer *peer);

static inline const char *peer_address(const Peer *peer) {
    return peer->usage->remote.address;
}
