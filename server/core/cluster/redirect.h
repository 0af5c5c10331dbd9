/* Sending a client to another server, where it asks again. */
#pragma once

#include "server/core/cluster/cluster.h"

/* The player leaves their room, and the connection is closed. With an empty `request`, the client
 * only reconnects there. It must be one that follows redirects. */
void redirect_send(Cluster *cluster, Peer *peer, const Member *to, Blob request);

/* For any other client. */
void redirect_explain(Peer *peer, const Member *to);

/* If the rated queue has moved to another server, those who still wait here follow it. */
void redirect_queue(Cluster *cluster);
