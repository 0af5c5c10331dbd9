/* The addresses that connections come from, each remembered as long as a limit needs it. */
#pragma once

#include "server/core/state.h"

struct Origin {
    Server *server;
    Remote remote;
    uint32_t connections;
    Rate wrong_tokens;
    Deadline forget;
};

/* Counts one more connection. Pair with origin_release. */
Origin *origin_hold(Server *server, const Remote *remote);
void origin_release(Origin *origin);

/* Once no connection is left. */
void origins_free(Server *server);
