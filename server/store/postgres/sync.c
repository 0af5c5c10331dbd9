/* A row that others must follow has the ID of the transaction that wrote it, and a sync's cursor
 * is a snapshot. What is new is what that snapshot could not see. A counter would not do, as
 * transactions do not commit in the order in which they count. */
#include "server/store/postgres/sync.h"

#include <uv.h>

#include "server/store/postgres/lease.h"

/* ?1 is the cursor. */
#define IS_NEW(column)                                     \
    column " >= pg_snapshot_xmin(CAST(?1 AS pg_snapshot))" \
           " AND NOT pg_visible_in_snapshot(" column ", CAST(?1 AS pg_snapshot))"
#define NEWLY_WRITTEN IS_NEW("written")
#define NEWLY_CHANGED IS_NEW("changed")

static const char SEES_NOTHING[] = "1:1:";

/* A notice outlasts the lease of any server that has yet to read it. */
void sync_send_notice(Store *store, StoreJob *job) {
    const ServerNotice *notice = &job->notice;
    if (!notice->kind || !store->self || job->refusal)
        return;
    sql_send(&store->sql, "INSERT INTO notices (server, kind, subject, body) VALUES (?, ?, ?, ?)",
             "iuss", store->self, (uint32_t)notice->kind, notice->subject, notice->text);
    sql_send(&store->sql,
             "DELETE FROM notices WHERE id IN (SELECT id FROM notices"
             " WHERE sent < now() - interval '1 min' LIMIT 10 FOR UPDATE SKIP LOCKED)",
             "");
}

/* A database that was restored from a dump has IDs of transactions that are yet to come. */
static void forget_foreign_transactions(Sql *sql) {
#define IN_THE_FUTURE " > greatest(pg_current_xact_id(), pg_snapshot_xmax(pg_current_snapshot()))"
    sql_send(sql, "DELETE FROM notices WHERE written" IN_THE_FUTURE, "");
    if (sql_run(sql, "UPDATE events SET changed = DEFAULT WHERE changed" IN_THE_FUTURE, ""))
        sql_send(sql, "UPDATE event_facts SET written = DEFAULT WHERE written" IN_THE_FUTURE, "");
}

static void read_facts(Sql *sql, const char *since, StoredEvent *event, Pool *pool) {
    Rows rows = sql_query(sql,
                          "SELECT count(*) OVER (), number, body FROM event_facts"
                          " WHERE event = ?2 AND " NEWLY_WRITTEN " ORDER BY number",
                          "ss", since, event->id);
    for (Blob *facts = NULL; sql_next(sql, rows);) {
        if (!facts) {
            event->facts = facts = POOL_ARRAY(pool, row_u32(rows, 0), Blob);
            event->first_fact = row_u32(rows, 1);
        }
        facts[event->fact_count++] = row_blob(rows, 2, pool);
    }
}

static void read_events(Sql *sql, const char *since, Loaded *loaded, Pool *pool) {
    Rows rows = sql_query(sql,
                          "SELECT count(*) OVER (), id, secret, owner, plan, coalesce(server, -1),"
                          " EXISTS (SELECT FROM event_facts WHERE event = id AND " NEWLY_WRITTEN ")"
                          " FROM events WHERE " NEWLY_CHANGED " ORDER BY number",
                          "s", since);
    for (StoredEvent *events = NULL; sql_next(sql, rows);) {
        if (!events)
            loaded->events = events = POOL_ARRAY(pool, row_u32(rows, 0), StoredEvent);
        StoredEvent *event = &events[loaded->event_count++];
        *event =
            (StoredEvent){row_text(rows, 1, pool), row_text(rows, 2, pool), row_text(rows, 3, pool),
                          row_blob(rows, 4, pool), .server = row_i64(rows, 5)};
        if (row_u32(rows, 6))
            read_facts(sql, since, event, pool);
    }
}

/* Reading a fact twice is harmless, but a notice is read only by the first cursor that sees it. */
static void read_notices(Sql *sql, Sync *sync, Pool *pool) {
    Rows rows = sql_query(
        sql,
        "SELECT notices.kind, notices.subject, body, server = ?3,"
        " marks.kind, marks.subject, shown, until, reason FROM notices LEFT JOIN marks"
        " ON notices.kind = ?4 AND marks.kind = body AND marks.subject = notices.subject"
        " WHERE " NEWLY_WRITTEN " AND pg_visible_in_snapshot(written, CAST(?2 AS pg_snapshot))"
        " ORDER BY id DESC",
        "ssiu", sync->since, sync->cursor, sync->self, (uint32_t)NOTICE_RULE);
    while (sql_next(sql, rows)) {
        ServerNotice notice = {(NoticeKind)row_u32(rows, 0), row_text(rows, 1, pool),
                               row_text(rows, 2, pool), row_u32(rows, 3), .next = sync->notices};
        AccessRule rule;
        if (!row_is_null(rows, 4) && actions_read_rule(rows, 4, &rule, pool))
            notice.rule = pool_copy(pool, &rule, sizeof rule);
        sync->notices = pool_copy(pool, &notice, sizeof notice);
    }
}

static void reserve_codes(Sql *sql, Sync *sync, Pool *pool) {
    Rows rows = sql_query(sql,
                          "WITH reserved AS (INSERT INTO rooms (code, clock, date_ms, server, keys)"
                          " SELECT code, 0, 0, ?, ARRAY[code] FROM string_to_table(?, ' ') code"
                          " ON CONFLICT DO NOTHING RETURNING code)"
                          " SELECT coalesce(string_agg(code, ' '), '') FROM reserved",
                          "is", sync->self, sync->new_codes);
    while (sql_next(sql, rows))
        sync->reserved_codes = row_text(rows, 0, pool);
}

/* Someone who has just changed rooms may be in two. */
static void find_owners(Sql *sql, Sync *sync) {
    Rows rows = sql_query(sql,
                          "SELECT coalesce((SELECT coalesce(server, -1) FROM rooms"
                          " WHERE keys @> ARRAY[key] ORDER BY date_ms DESC LIMIT 1),"
                          " (SELECT coalesce(server, -1) FROM events WHERE id = key))"
                          " FROM string_to_table(?, ' ') WITH ORDINALITY asked (key, position)"
                          " ORDER BY position",
                          "s", sync->keys);
    for (ServerId *owner = sync->owners; sql_next(sql, rows);)
        *owner++ = row_i64(rows, 0);
}

static void read_listings(Sql *sql, Sync *sync, Pool *pool) {
    Blob *listings = POOL_ARRAY(pool, sync->most_listings, Blob);
    Rows rows = sql_query(sql,
                          "SELECT listing FROM rooms WHERE listing IS NOT NULL"
                          " AND server IS DISTINCT FROM ? ORDER BY code LIMIT ?",
                          "iu", sync->self, sync->most_listings);
    for (sync->listings = listings; sql_next(sql, rows);)
        listings[sync->listing_count++] = row_blob(rows, 0, pool);
}

static void read_servers(Sql *sql, Sync *sync, Pool *pool) {
    Rows rows = sql_query(sql,
                          "SELECT count(*) OVER (), id, CAST(least(greatest(0, 1000 * extract(epoch"
                          " FROM now() - seen)), 1e9) AS bigint), status,"
                          " CASE WHEN ? > 0 THEN online END FROM servers ORDER BY id",
                          "u", sync->most_listings);
    for (StoredServer *servers = NULL; sql_next(sql, rows);) {
        if (!servers)
            sync->servers = servers = POOL_ARRAY(pool, row_u32(rows, 0), StoredServer);
        servers[sync->server_count++] = (StoredServer){
            row_i64(rows, 1), row_u32(rows, 2), row_blob(rows, 3, pool), row_blob(rows, 4, pool)};
    }
}

static int64_t own_date_ms(void) {
    uv_timeval64_t now;
    uv_gettimeofday(&now);
    return now.tv_sec * 1000 + now.tv_usec / 1000;
}

/* Rooms are dated by the database's clock, as the servers' own may differ. The offset for writing
 * and the returned one for reading both err towards a longer outage, which charges no racer. */
static int64_t publish_status(Store *store, Sync *sync, Pool *pool, bool *has_adopted) {
    int64_t asked_at = own_date_ms(), date_ms = 0;
    Rows rows =
        sql_query(&store->sql,
                  "UPDATE servers SET status = ?2, online = coalesce(?3, online) WHERE id = ?1"
                  " RETURNING CAST(pg_current_snapshot() AS text),"
                  " CAST(1000 * extract(epoch FROM clock_timestamp()) AS bigint),"
                  " EXISTS (SELECT FROM rooms WHERE server = ?1 AND adoption = ?4)",
                  "ibbu", sync->self, sync->status.bytes, sync->status.length, sync->online.bytes,
                  sync->online.length, sync->adoption);
    while (sql_next(&store->sql, rows)) {
        sync->cursor = row_text(rows, 0, pool);
        date_ms = row_i64(rows, 1);
        *has_adopted = row_u32(rows, 2);
        store->date_offset = date_ms - own_date_ms();
    }
    return date_ms - asked_at;
}

void sync_run(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    Sync *sync = &job->sync;
    Pool *pool = &job->pool;
    sync->self = store->self;
    sync->reserved_codes = "";
    sync->notices = NULL;
    sync->server_count = sync->listing_count = 0;
    sync->loaded = (Loaded){0};
    if (!sync->since) {
        sql_send(sql, "SET LOCAL statement_timeout = 0", "");
        lease_join(store, job);
        forget_foreign_transactions(sql);
    }
    if (job->refusal)
        return;
    bool took_over = lease_take_over(sql, sync), has_adopted = false;
    int64_t date_offset = publish_status(store, sync, pool, &has_adopted);
    if (sync->since)
        read_notices(sql, sync, pool);
    else
        actions_load_names(sql, &sync->loaded, pool);
    read_events(sql, sync->since ? sync->since : SEES_NOTHING, &sync->loaded, pool);
    if (has_adopted)
        sync->loaded.rooms = rooms_load_adopted(sql, sync, date_offset, pool);
    if (took_over || !sync->since)
        sync->loaded.is_rerating = sql_number(sql, "SELECT 1 FROM rerating", "");
    if (*sync->new_codes)
        reserve_codes(sql, sync, pool);
    if (sync->key_count > 0)
        find_owners(sql, sync);
    if (sync->most_listings > 0)
        read_listings(sql, sync, pool);
    read_servers(sql, sync, pool);
    if (!sync->since) /* The loading may have taken a while. */
        sql_send(sql, "SELECT renew_lease(?, NULL)", "i", sync->self);
}
