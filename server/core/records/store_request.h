/* Store jobs that answer a peer's request. The job's `reply`, or its refusal, goes to the peer. */
#pragma once

#include "server/core/session/peer.h"

/* Queues a job for the caller to fill in. It is never refused, so it is for admins and organisers.
 */
StoreJob *store_request(Peer *peer, StoreJobKind kind);

/* The same for anyone. When too many queries are waiting, it refuses and returns NULL. */
StoreJob *store_request_limited(Peer *peer, StoreJobKind kind);

/* Sends the answer. A caller that replaces the job's callback must end with this. */
void store_request_answer(PeerTable *peers, StoreJob *job);
