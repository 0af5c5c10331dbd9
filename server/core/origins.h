/* The addresses that connections come from, each remembered as long as a limit needs it. */
#pragma once

#include "server/core/state.h"

enum { ORIGIN_KEY_SIZE = 64 };

struct Origin {
    Server *server;
    Remote remote;
    char key[ORIGIN_KEY_SIZE];
    uint32_t connections;
    uint32_t queries_out;
    Rate rates[ALLOWANCE_KINDS];
    Rate explanations;
    Deadline forget;
};

static inline bool origin_is_limited(const Origin *origin) {
    return !origin->remote.is_loopback || origin->server->config.limits.limits_loopback;
}

/* Counts one more connection. Pair with origin_release. */
Origin *origin_hold(Server *server, const Remote *remote);
void origin_release(Origin *origin);

/* Once no connection is left. */
void origins_free(Server *server);
