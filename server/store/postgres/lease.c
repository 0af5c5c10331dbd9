#include "server/store/postgres/lease.h"

#define HAS_EXPIRED "seen < now() - interval '6 s'"

/* After the database's own outage every lease has run out, so each server gets time to renew. */
#define OTHERS_EXPIRED                                                      \
    "SELECT id FROM servers WHERE " HAS_EXPIRED " AND (SELECT steady_since" \
    " FROM servers WHERE id = ?1) < now() - interval '3 s'"

#define LAST_SAVE " RETURNING id, rooms_clock, rooms_date_ms"

void lease_renew(Store *store, const char *run) {
    if (store->self)
        sql_send(&store->sql, "SELECT renew_lease(?, ?)", "is", store->self, run);
}

/* The rows are those of deleted servers, with the columns of LAST_SAVE. */
static void free_possessions(Sql *sql, Rows gone) {
    while (sql_next(sql, gone)) {
        ServerId server = row_i64(gone, 0);
        sql_send(sql, "DELETE FROM rooms WHERE server = ? AND state IS NULL", "i", server);
        sql_send(sql,
                 "UPDATE rooms SET complete_clock = ?2, complete_date_ms = ?3"
                 " WHERE server = ?1 AND adoption IS NULL",
                 "iii", server, row_i64(gone, 1), row_i64(gone, 2));
        sql_send(sql, "UPDATE rooms SET server = NULL WHERE server = ?", "i", server);
        sql_send(sql, "UPDATE events SET server = NULL, changed = DEFAULT WHERE server = ?", "i",
                 server);
    }
}

void lease_join(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    Sync *sync = &job->sync;
    transaction_lock(sql, LOCK_SERVERS);
    free_possessions(sql, sql_query(sql,
                                    "DELETE FROM servers WHERE address = ?"
                                    " AND (identity = ? OR " HAS_EXPIRED ")" LAST_SAVE,
                                    "ss", sync->address, sync->identity));
    sync->self = sql_number(sql,
                            "INSERT INTO servers (address, identity) VALUES (?, ?)"
                            " ON CONFLICT DO NOTHING RETURNING id",
                            "ss", sync->address, sync->identity);
    if (sync->self)
        return;
    job->refusal = ERROR_STORE_FAILED;
    problem_set(&job->problem,
                "another server of this database has the address %s. Give each its own with "
                "--server-address, or if that one has just died, try again in 6 s",
                sync->address);
}

void lease_leave(Store *store, StoreJob *job) {
    (void)job;
    Sql *sql = &store->sql;
    transaction_lock(sql, LOCK_SERVERS);
    free_possessions(
        sql, sql_query(sql, "DELETE FROM servers WHERE id = ?" LAST_SAVE, "i", store->self));
}

/* An event's rooms must be with the event, so all of both go to one server. A server whose row is
 * locked is in the middle of a write. */
bool lease_take_over(Sql *sql, const Sync *sync) {
    if (!sql_number(sql,
                    "SELECT EXISTS (" OTHERS_EXPIRED ") OR ?2 > 0 AND"
                    " (EXISTS (SELECT FROM rooms WHERE server IS NULL)"
                    " OR EXISTS (SELECT FROM events WHERE server IS NULL))",
                    "iu", sync->self, sync->most_adopted) ||
        !transaction_try_lock(sql, LOCK_SERVERS))
        return false;
    free_possessions(sql, sql_query(sql,
                                    "DELETE FROM servers WHERE id IN (" OTHERS_EXPIRED
                                    " FOR UPDATE SKIP LOCKED)" LAST_SAVE,
                                    "i", sync->self));
    if (sync->most_adopted == 0)
        return true;
    sql_send(sql, "UPDATE events SET server = ?, changed = DEFAULT WHERE server IS NULL", "i",
             sync->self);
    sql_send(sql,
             "UPDATE rooms SET server = ?1, adoption = ?2 WHERE server IS NULL"
             " AND (event IS NOT NULL OR code IN"
             " (SELECT code FROM rooms WHERE server IS NULL AND event IS NULL LIMIT ?3))",
             "iuu", sync->self, sync->adoption, sync->most_adopted);
    return true;
}
