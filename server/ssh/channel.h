/* What the server and its ssh gateway say to each other. Both are of one release. */
#pragma once

#include "net/address.h"

#define GATEWAY_PROGRAM "mazerace-ssh"

/* The descriptors that the gateway inherits. Its standard input ends when the server does. */
enum { GATEWAY_CHANNEL_FD = 3, GATEWAY_LISTENER_FD = 4 };

typedef struct {
    uint32_t max_visitors;
    uint32_t max_per_address;
    uint32_t login_timeout_s;
    uint32_t idle_timeout_s;
} GatewayLimits;

/* The only message from the server. */
typedef struct {
    GatewayLimits limits;
    Address shared; /* the gateway's address, as visitors should type it */
    char host_key_path[4096];
    char trusted_proxies[4096];
} GatewaySettings;

typedef enum {
    GATEWAY_READY,      /* `text` is the host key's fingerprint. */
    GATEWAY_FAILED,     /* `text` is why it cannot start. */
    GATEWAY_WARNING,    /* `text` is for the log. */
    GATEWAY_CONNECTION, /* `text` is the visitor's address, and a socket comes with it. */
} GatewayNews;

typedef struct {
    GatewayNews kind;
    char text[sizeof(Problem)];
    bool has_key;
    uint8_t key_hash[DIGEST_BYTES];
} GatewayMessage;
