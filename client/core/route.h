/* Which server of a cluster to connect to next. */
#pragma once

#include "base/token.h"
#include "protocol/codec.h"

/* As a server gave it, and unchecked. An empty address means the one that the user gave. */
typedef struct {
    char address[SERVER_ADDRESS_BYTES + 1];
    DigestText fingerprint;
} Destination;

/* All zeroes to begin with. Pair with route_free. */
typedef struct {
    Destination current;
    Destination sender; /* of the latest redirect */
    bool is_redirected; /* A redirect named `current`, which has yet to let us in. */
    uint32_t redirects; /* in a row */
    uint32_t unreached; /* how many of those named a server that did not answer */
    Message servers;
    uint32_t turn; /* an index into them; one past the end is the address that the user gave */
} Route;

void route_free(Route *route);

bool route_is_in_cluster(const Route *route);

/* Returns false after too many in a row. */
bool route_follow(Route *route, const ServerAddress *server);
void route_end_redirects(Route *route);

/* Both choose where to go next: after a connection that worked, and after a try that failed. */
void route_note_loss(Route *route, bool tries_others_first);
void route_note_failure(Route *route);
