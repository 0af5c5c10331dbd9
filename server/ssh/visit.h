/* One ssh connection, from its key exchange to its last line. */
#pragma once

#include <libssh/server.h>

#include "server/ssh/channel.h"

typedef struct {
    int socket;
    Address address;
    const char *refusal; /* If it is not NULL, the visitor is only told this. */
    ssh_session session;
} Arrival;

/* Returns when the visit is over. `client` is the path of the terminal client. */
void visit_serve(const Arrival *arrival, const GatewaySettings *settings, const char *client);
