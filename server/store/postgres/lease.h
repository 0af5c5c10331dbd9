/* Who is in the cluster, and what each owns. A server has a lease on all its rooms and events for
 * as long as its row of `servers` is there. Every transaction that writes begins by updating that
 * row, and another server deletes it when it has been silent for too long. So of a late write and
 * a takeover, only one can succeed. */
#pragma once

#include "server/store/tables.h"

/* Fails the transaction if the lease is lost, unless it saves a game that no room has any more and
 * nobody has saved. `run` is that game's, or NULL. */
void lease_renew(Store *store, const char *run);

/* Sets the sync's `self`, or refuses the job. */
void lease_join(Store *store, StoreJob *job);

StoreTask lease_leave;

/* Frees what silent servers own, and takes a share of all that is free. Returns false if there
 * was nothing to do. */
bool lease_take_over(Sql *sql, const Sync *sync);
