/* Carrying a connection on to another server, for a client that cannot go there by itself. The
 * other server is told who the client is, and then each end gets all that the other sends. */
#pragma once

#include "server/core/cluster/cluster.h"

/* `first` is a message that the peer has sent already, or empty. A peer is relayed only once. */
void relay_start(Cluster *cluster, Peer *peer, const Member *to, Blob first);

/* Passes on one message. */
void relay_forward(Peer *peer, const uint8_t *bytes, size_t size);

ClusterHandler handle_via, handle_relayed;
