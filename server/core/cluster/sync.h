/* A server's regular exchange with the database of its cluster. One sync is out at a time. */
#pragma once

#include "server/core/cluster/cluster.h"

/* Queues the first, which loads the store. If that fails, `load_problem` says why. */
void sync_start(Cluster *cluster);

/* Holds the peer's messages until a sync has looked for the room with this key, which may be empty.
 * The peer's `lookup` then has the answer. */
void sync_look_up(Cluster *cluster, Peer *peer, const char *key);

/* Gives up the lease, so that the others take over at once. Call it after the last save. */
void sync_leave(Cluster *cluster);

void sync_free(Cluster *cluster);
