/* The audit log: who did what to whom, with which authority. */
#pragma once

#include "server/core/session/player.h"

/* The player's name, or "the host" for a guest who has the admin token. */
const char *audit_actor(const Player *player);

/* Describes the request being handled, and writes it to the server's log too. The entry points into
 * the pool. `target` and `detail` may be NULL. */
AuditEntry audit_entry(const Peer *peer, const char *target, const char *detail, Pool *pool);

/* Makes the same entry, and saves it in a store job of its own. */
void audit_note(Peer *peer, const char *target, const char *detail);
