/* All that one player's client knows: its connection, and the latest that the server said. */
#pragma once

#include "base/name.h"
#include "client/core/coop_game.h"
#include "client/core/outbox.h"
#include "client/core/route.h"
#include "client/core/trial_run.h"
#include "protocol/delta.h"
#include "protocol/reader.h"

typedef enum { CLIENT_CONNECTING, CLIENT_ONLINE, CLIENT_RECONNECTING, CLIENT_CLOSED } ClientStatus;

/* The state that the client wants its connection to be in. The caller brings that about. */
typedef enum {
    CONNECTION_DOWN,    /* Close any connection that is left. */
    CONNECTION_DIALING, /* Close it too, and connect to `route.current`. */
    CONNECTION_UP,
} ConnectionState;

/* Where the tokens behind claimed names are kept. All zeroes is none, for a guest. */
typedef struct Keyring {
    /* Returns false if there is no token. It sets the problem only if finding one failed. */
    bool (*find)(const struct Keyring *keyring, const Token *server, const char *name, Token *token,
                 Problem *problem);
    void (*note_accepted)(const struct Keyring *keyring, const Token *server, const char *name);
    /* Lets the token of one name sign in under the name that a moderator gave it. */
    void (*note_renamed)(const Token *server, const char *old_name, const char *new_name);
    const void *self;
    bool claims; /* Whether to make a token for a name that has none, or log in with no name. */
} Keyring;

typedef struct {
    const char *name;        /* NULL for any free one */
    bool any_name;           /* Accept being the guest "Ann 2" if "Ann" is taken. */
    const char *invitation;  /* It may be NULL, and is borrowed. */
    const char *admin_token; /* It may be NULL, and is borrowed. */
    bool bot;
    bool wants_targets;       /* in a time trial */
    bool is_local;            /* A local server is never restarted, so it is not waited for. */
    bool is_kiosk;            /* It runs on the server's machine, for an ssh visitor. */
    Optional update_delay_ms; /* as in hello */
    Keyring keyring;
    StepSource step_source;
    /* Called after the client has taken a message in. It may send, and may message_keep what the
     * client did not, but must not free the client. It does not get the `welcome` that follows a
     * redirected request, as the answer to that request is still to come. */
    void (*on_message)(void *owner, Message *message);
    /* Called at each tick, unless it is NULL. Returns when it is next due, or NEVER. */
    Millis (*on_tick)(void *owner, Millis now);
    void *owner;
    /* Gets each message, sent or received, as a line. May be NULL. */
    void (*trace)(const char *line);
} ClientConfig;

typedef struct {
    ClientConfig config;
    ClientStatus status;
    Problem failure;       /* why it closed; empty after client_quit */
    ErrorCode fatal_error; /* if that was the server's */
    bool never_reached;
    bool server_is_restarting; /* as it said before it closed the connection */

    ConnectionState connection;
    Buffer output; /* the caller writes and consumes this while connected */
    Reader reader;
    DeltaReader deltas;
    Millis now;
    Millis redial_at;
    Millis redial_delay;
    Millis give_up_at;
    Millis hurries_until; /* In a cluster, tries are short until then. */
    Route route;
    Outbox outbox;
    bool is_moving; /* It takes a request to another server, and holds any more until it is in. */
    bool uses_via;  /* It can only reach one server, which relays it. The caller sets it. */
    Millis answer_due;   /* NEVER while nothing is awaited */
    Millis follow_up_at; /* NEVER unless the finishing step has just been sent */
    Millis pinged_at;
    uint32_t ping_id;
    Optional ping_ms;

    char name[NAME_SIZE];
    uint32_t player;
    Token server_id;             /* empty unless it keeps records, and we asked */
    DigestText fingerprint;      /* of the certificate on this connection; the caller sets it */
    const char *server_password; /* or NULL; the caller sets it too */
    bool awaits_challenge;
    bool is_guest;
    char token_name[NAME_SIZE]; /* whose token signed in; empty if none did */
    bool server_has_bots, has_web_play;
    Problem why_guest; /* empty unless we wanted a name of our own */
    Date welcome_date;
    Millis welcomed_at;
    char session[65];
    uint32_t grace_ms;
    char join_address[272]; /* These two are as the server sent them, and may be empty. */
    DigestText join_fingerprint;
    char ssh_host[256]; /* empty if the address that we dialled will do */
    uint16_t ssh_port;  /* 0 if the server has no gateway */

    Message queued;
    Millis queued_heard_at;
    Message room;
    Millis room_heard_at;
    Message results;
    Race race;
    TrialRun trial;
    CoopGame coop; /* In co-op, this is active and `race` is not. */
} Client;

/* Copies the name. Pair with client_free. */
void client_init(Client *client, const ClientConfig *config);
void client_free(Client *client);

void client_forget_race(Client *client);
void client_forget_room(Client *client);

/* Each returns NULL if we have none: a room, results, a seat, or an event that the room is for. */
const RoomInfo *client_room(const Client *client);
const Results *client_results(const Client *client);
const SeatInfo *client_seat(const Client *client);
const RoomEvent *client_event(const Client *client);

/* Returns the latest news of our wait in the rated queue, or NULL if we are not in it. */
const Queued *client_queued(const Client *client);

bool client_is_in_rated_room(const Client *client);

/* Returns NULL if that player is not a racer in our room. */
const SeatInfo *client_seat_of(const Client *client, uint32_t player);

/* Returns the milliseconds until the room's phase ends by itself. We must be in a room. */
uint32_t client_phase_left(const Client *client);

/* Returns our index among the game's racers, or NO_RACER if we only watch. */
uint32_t client_own_racer(const Client *client);

/* Returns our own line of the results, or NULL without results or if we only watched. */
const Result *client_own_result(const Client *client);

/* Whether we are in a game of either mode, and not done with it. */
bool client_is_playing(const Client *client);

bool client_is_host(const Client *client);

/* Returns the date by the server's clock, since this machine's may be wrong. */
Date client_date(const Client *client);

/* Whether the message is an error about this kind of request. */
bool message_refuses(const Message *message, MessageType request);

/* Whether the message is an older server's error about a request that it does not know. */
bool message_says_unknown(const Message *message);

/* Whether the message is a notice that the game was called off. */
bool message_calls_off(const Message *message);
