/* Events: each is its plan and its facts, which the store keeps without reading them. */
#include "server/store/tables.h"

static void reserve_names(Sql *sql, SavedEvent *saved, Date now) {
    for (Invitation *invitation = saved->invitations;
         saved->invitations && invitation < saved->invitations + saved->invitation_count;
         invitation++) {
        /* An entrant who is added again gets a new code in place of one that was never used. */
        invitation->is_reserved =
            sql_run(sql,
                    "UPDATE players SET invitation_hash = ? WHERE name_key = ? AND invited_to = ?",
                    "bss", invitation->code_hash, (size_t)DIGEST_BYTES, invitation->name_key,
                    saved->stored.id) ||
            sql_run(sql,
                    "INSERT INTO players (name_key, name, claimed_at, invitation_hash, invited_to)"
                    " VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                    "ssubs", invitation->name_key, invitation->name, now, invitation->code_hash,
                    (size_t)DIGEST_BYTES, saved->stored.id);
        /* If two events reserve one name, closing either must not free it. */
        if (!invitation->is_reserved)
            sql_send(sql, "UPDATE players SET invited_to = NULL WHERE name_key = ?", "s",
                     invitation->name_key);
    }
}

void events_save(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    SavedEvent *saved = &job->event;
    const StoredEvent *stored = &saved->stored;
    if (stored->secret)
        sql_send(sql, "INSERT INTO events (id, secret, owner, plan) VALUES (?, ?, ?, ?)", "sssb",
                 stored->id, stored->secret, stored->owner, stored->plan.bytes,
                 stored->plan.length);
    sql_send(sql, POSTGRES("UPDATE events SET server = ?, changed = DEFAULT WHERE id = ?"), "is",
             store->self, stored->id);
    if (saved->entry.action)
        audit_add(sql, &saved->entry, job->now);
    reserve_names(sql, saved, job->now);
    if (saved->is_deleted) {
        sql_send(sql, "DELETE FROM event_facts WHERE event = ?", "s", stored->id);
        sql_send(sql, "DELETE FROM events WHERE id = ?", "s", stored->id);
    }
    for (uint32_t i = 0; i < saved->fact_count; i++) {
        const StoredFact *fact = &saved->facts[i];
        sql_send(sql, "INSERT INTO event_facts VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                 "subsb", stored->id, saved->first_fact + i, fact->body.bytes, fact->body.length,
                 fact->run, fact->replay.bytes, fact->replay.length);
    }
    /* Reserved names that nobody claimed are freed, unless they were given a role. */
    if (saved->is_deleted ||
        (saved->is_closed &&
         sql_run(sql, "UPDATE events SET closed = true WHERE id = ? AND NOT closed", "s",
                 stored->id)))
        sql_send(sql,
                 "DELETE FROM players WHERE invited_to = ? AND name_key NOT IN"
                 " (SELECT subject FROM marks WHERE kind IN ('organiser', 'admin', 'moderator'))",
                 "s", stored->id);
}

static void load_facts(Sql *sql, StoredEvent *event, Pool *pool) {
    int64_t count =
        sql_number(sql, "SELECT count(*) FROM event_facts WHERE event = ?", "s", event->id);
    Blob *facts = POOL_ARRAY(pool, (size_t)count, Blob);
    Rows rows =
        sql_query(sql, "SELECT body FROM event_facts WHERE event = ? ORDER BY number LIMIT ?", "si",
                  event->id, count);
    while (sql_next(sql, rows))
        facts[event->fact_count++] = row_blob(rows, 0, pool);
    event->facts = facts;
}

void events_load(Sql *sql, Loaded *loaded, Pool *pool) {
    int64_t count = sql_number(sql, "SELECT count(*) FROM events", "");
    StoredEvent *events = POOL_ARRAY(pool, (size_t)count, StoredEvent);
    Rows rows = sql_query(sql, "SELECT id, secret, owner, plan FROM events ORDER BY number LIMIT ?",
                          "i", count);
    for (StoredEvent *event = events; sql_next(sql, rows); event++, loaded->event_count++) {
        *event = (StoredEvent){row_text(rows, 0, pool), row_text(rows, 1, pool),
                               row_text(rows, 2, pool), row_blob(rows, 3, pool)};
        load_facts(sql, event, pool);
    }
    loaded->events = events;
}

/* The stream is each fact followed by its replay, if it has one. The query stops at the first fact
 * that does not fit. */
void events_read_log(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    Buffer *piece = &job->bytes;
    EventLog log = {0};
    piece->length = 0;
    Rows rows = sql_query(
        sql,
        "SELECT number, body, replay FROM event_facts"
        " WHERE event = ?1 AND number >= ?2 AND number <= (SELECT max(number) FROM"
        "  (SELECT number, sum(length(body) + coalesce(length(replay), 0)) OVER (ORDER BY number"
        "   ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS earlier"
        "   FROM event_facts WHERE event = ?1 AND number >= ?2 ORDER BY number LIMIT ?4) sizes"
        "  WHERE coalesce(earlier, 0) <= ?3 + ?4) ORDER BY number",
        "suuu", job->query.event, job->query.offset, job->query.skip,
        (uint32_t)EVENT_LOG_PIECE_BYTES);
    for (size_t skip = job->query.skip; !log.offset.set && sql_next(sql, rows); skip = 0) {
        Buffer whole = {0};
        for (int column = 1; column <= 2; column++) {
            Blob part = row_borrow_blob(rows, column);
            buffer_append(&whole, part.bytes, part.length);
        }
        size_t left = whole.length - earliest(skip, whole.length);
        size_t taken = earliest(left, EVENT_LOG_PIECE_BYTES - piece->length);
        if (taken > 0)
            buffer_append(piece, whole.bytes + skip, taken);
        if (taken < left)
            log = (EventLog){.offset = some(row_u32(rows, 0)), .skip = (uint32_t)(skip + taken)};
        buffer_free(&whole);
    }
    sql_done(rows);
    log.bytes = piece->bytes;
    log.bytes_count = (uint32_t)piece->length;
    job->reply = (Message){MSG_EVENT_LOG, .event_log = log};
}
