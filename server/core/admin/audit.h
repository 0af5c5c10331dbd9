/* The audit log: who did what to whom, with which authority. */
#pragma once

#include "server/core/state.h"

/* The player's name, or for a holder of the token who has none, "the host". */
const char *audit_actor(const Player *player);

/* An entry for the request being handled, which lives in the pool. It goes to the server's log too.
 * `target` and `detail` may be NULL. */
AuditEntry audit_entry(const Peer *peer, const char *target, const char *detail, Pool *pool);

/* The same, sent off by itself. */
void audit_note(Peer *peer, const char *target, const char *detail);
