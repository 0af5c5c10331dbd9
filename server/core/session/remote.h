/* What the pump tells the core about the other end of a connection. */
#pragma once

#include "base/common.h"

typedef enum {
    PEER_PLAYER,        /* logs in with `hello` */
    PEER_WEB_SPECTATOR, /* a nameless guest who can only read, and watch what is public */
} PeerKind;

typedef struct {
    char address[48]; /* an IPv4 address or an IPv6 /64: the unit of limits and bans */
    bool is_loopback;
    PeerKind kind;
} Remote;
