/* The settings that the core obeys. server/settings.c fills them from flags and the host's file. */
#pragma once

#include "base/buffer.h"
#include "base/rate.h"
#include "base/token.h"

typedef enum { LOG_ERROR, LOG_WARN, LOG_INFO, LOG_DEBUG, LOG_LEVELS } LogLevel;
extern const char *const LOG_LEVEL_NAMES[LOG_LEVELS];

/* The things that one address may do only so often. */
typedef enum {
    ALLOW_CONNECTIONS,
    ALLOW_MESSAGES,
    ALLOW_ROOMS,
    ALLOW_CLAIMS,
    ALLOW_GUESSES, /* wrong room codes and passwords */
    ALLOW_WRONG_TOKENS,
    ALLOW_REPORTS,
    ALLOWANCE_KINDS
} Allowance;

typedef struct {
    uint32_t max_connections;
    uint32_t max_connections_per_address;
    uint32_t max_rooms;
    uint32_t hello_timeout_s;
    uint32_t max_message_bytes;
    uint32_t max_message_depth;
    uint64_t max_delayed_bytes; /* Past this, delayed web spectators are dropped. */
    RateLimit messages;         /* per connection, not counting moves */
    RateLimit chat;             /* per player */
    RateLimit per_address[ALLOWANCE_KINDS];
    bool limits_loopback;
} Limits;

/* What the store keeps for the core from one start to the next. */
typedef struct {
    Token server_id;
    Token secret; /* The daily mazes derive from this. */
} ServerRecords;

/* The parts of the server's join line, from which clients make their own. */
typedef struct {
    char address[272];
    bool is_advertised;     /* The host gave the address. Otherwise it is the server's guess. */
    DigestText fingerprint; /* empty if the line has none */
} JoinInfo;

/* Where browsers can play. All zeroes means that they cannot. */
typedef struct {
    char url[320]; /* ends in a slash */
    bool is_advertised;
    uint16_t port;
    /* Appends a byte for each square of the text's QR code, and returns the code's side. */
    uint32_t (*draw_qr)(const char *text, Buffer *modules);
} WebPlay;

/* Where the ssh gateway is. All zeroes means that there is none. */
typedef struct {
    char host[256];
    uint16_t port;
    bool is_advertised;
} SshInfo;

/* What a server is to its cluster. */
typedef struct {
    char address[272];      /* where this one is reached, and its name */
    DigestText fingerprint; /* of its certificate */
    Token identity;         /* the same when it starts again in the same place */
    const char *version;
    /* Opens a connection to another server for this peer, and returns its link. The link takes
     * output at once, and sends it only to a server that has that certificate. */
    uint64_t (*dial)(void *pump, const char *address, const char *fingerprint, uint64_t peer);
    void *pump;
    /* Others have taken over its rooms, and the process must start afresh. */
    void (*on_lease_lost)(void *owner);
    void *owner;
} ClusterConfig;

/* Something that the public may like to hear. */
typedef struct {
    const char *text; /* plain lines, which hold users' names and titles */
    const char *page; /* where the web shows it, such as "#/event/ID" */
} News;

typedef struct {
    const ServerRecords *records; /* NULL on a server with no store */
    const char *admin_token;      /* NULL on a server with no store */
    char password[129];           /* empty for a server that is open to all */
    Limits limits;
    uint32_t grace_ms;  /* how long a seat waits for its dropped player */
    bool keeps_rooms;   /* in the store, so that they outlive the process */
    bool is_clustered;  /* Other servers share the store. */
    bool trusts_plain;  /* Tokens count even from other machines without TLS. */
    bool holds_flagged; /* A flagged run stays off the boards until it is approved. */
    JoinInfo join;
    WebPlay web_play;
    SshInfo ssh;
    ClusterConfig cluster;
    /* Receives the log, in which no secret appears. May be NULL. */
    void (*log)(LogLevel level, const char *line);
    void (*on_news)(void *owner, const News *news); /* may be NULL */
    void *news_owner;
} ServerConfig;

extern const ServerConfig SERVER_DEFAULTS;
