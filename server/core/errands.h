/* Sending jobs to the store, and taking them back. server.h has the side that the pump sees. */
#pragma once

#include "server/core/state.h"

/* How long a player is kept waiting for the store, before the game goes on without it. */
enum { STORE_PATIENCE_MS = 3000 };

/* Has no code if the store can take another job. */
Refusal errand_objection(const Server *server);

/* Queues a job for the caller to fill in. `finish`, which may be NULL, gets it back; by then its
 * owner may have gone. */
StoreJob *errand_send(Server *server, StoreJobKind kind, SlotId owner,
                      void (*finish)(Server *server, StoreJob *job));

/* The same for a request whose answer is the job's reply. Returns NULL if it had to refuse. */
StoreJob *errand_for_peer(Peer *peer, StoreJobKind kind);

/* The same for the host and organisers, who are never refused. A `finish` of their own ends with
 * errand_answer. */
StoreJob *errand_for_request(Peer *peer, StoreJobKind kind);
void errand_answer(Server *server, StoreJob *job);
