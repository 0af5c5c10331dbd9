/* How much of its limits each address has used. Web spectators are counted apart, so that an
 * address's browsers cannot use up the allowance of its players. */
#pragma once

#include "base/hash_map.h"
#include "server/core/runtime/runtime.h"

typedef enum {
    PEER_PLAYER,        /* logs in with `hello` */
    PEER_WEB_SPECTATOR, /* a nameless guest who can only read, and watch what is public */
} PeerKind;

/* What the pump tells the core about the other end of a connection. */
typedef struct {
    char address[48]; /* an IPv4 address or an IPv6 /64: the unit of limits and bans */
    bool is_loopback;
    PeerKind kind;
    bool is_browser; /* Any page can steer a browser, so it never has loopback's trust. */
    bool used_https; /* as a trusted proxy says */
    bool is_ssh;     /* a visitor of the ssh gateway, who never has loopback's trust either */
    const uint8_t *ssh_key; /* the hash of the key that such a visitor has proved, or NULL */
} Remote;

typedef struct {
    Runtime *runtime;
    HashMap *table;
    Remote remote; /* Only its address, `is_loopback` and `kind` hold for every connection. */
    char key[64];
    uint32_t connections;
    uint32_t queries_out;
    Rate rates[ALLOWANCE_KINDS];
    Rate explanations; /* of why a connection was refused */
    Deadline forget;
} AddressUsage;

static inline bool address_is_limited(const AddressUsage *usage) {
    return !usage->remote.is_loopback || usage->runtime->config.limits.limits_loopback;
}

/* Counts one more connection. Pair with address_usage_release. */
AddressUsage *address_usage_hold(Runtime *runtime, HashMap *table, const Remote *remote);
void address_usage_release(AddressUsage *usage);

/* Call when no connection is left. */
void address_usage_free_all(HashMap *table);
