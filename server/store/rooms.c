/* The open rooms. A round's journal grows by pieces, which only go at the end of their table, so a
 * save for many rooms writes few pages. */
#include <string.h>

#include "server/store/tables.h"

void rooms_save(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    const SavedRooms *saved = &job->rooms;
    int64_t clock = (int64_t)saved->now.clock, date_ms = (int64_t)saved->now.date_ms;
    if (saved->replaces_all)
        sql_script(sql, "DELETE FROM rooms; DELETE FROM room_pieces");
    for (const StoredRoom *room = saved->first; room; room = room->next) {
        if (room->is_closed)
            sql_run(sql, "DELETE FROM rooms WHERE code = ?", "s", room->code);
        if (room->state.length > 0)
            sql_run(sql,
                    "INSERT INTO rooms VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (code)"
                    " DO UPDATE SET run = ?2, clock = ?3, date_ms = ?4, state = ?5",
                    "ssiib", room->code, room->run, clock, date_ms, room->state.bytes,
                    room->state.length);
        if (room->piece.length > 0)
            sql_run(sql, "INSERT INTO room_pieces (run, body) VALUES (?, ?)", "sb", room->run,
                    room->piece.bytes, room->piece.length);
    }
    if (saved->is_complete)
        sql_run(sql, "UPDATE server SET rooms_clock = ?, rooms_date_ms = ?", "ii", clock, date_ms);
    if (saved->drops_old_pieces)
        sql_run(sql,
                "DELETE FROM room_pieces WHERE run NOT IN"
                " (SELECT run FROM rooms WHERE run IS NOT NULL)",
                "");
}

static Moment row_moment(Rows rows, int column) {
    return (Moment){(Millis)row_i64(rows, column), (uint64_t)row_i64(rows, column + 1)};
}

void rooms_load(Sql *sql, Loaded *loaded, Pool *pool) {
    Rows rows = sql_query(sql, "SELECT rooms_clock, rooms_date_ms FROM server", "");
    while (sql_next(sql, rows))
        loaded->rooms_complete = row_moment(rows, 0);
    rows =
        sql_query(sql,
                  "SELECT code, body, count(body) OVER (PARTITION BY code), clock, date_ms, state,"
                  " run IN (SELECT run FROM games)"
                  " FROM rooms LEFT JOIN room_pieces USING (run) ORDER BY clock, code, id",
                  "");
    StoredRoom *room = NULL;
    for (Blob *pieces = NULL; sql_next(sql, rows);) {
        if (!room || strcmp(room->code, row_borrow_text(rows, 0)) != 0) {
            pieces = POOL_ARRAY(pool, row_u32(rows, 2), Blob);
            room = pool_copy(pool,
                             &(StoredRoom){room, row_text(rows, 0, pool),
                                           .state = row_blob(rows, 5, pool),
                                           .written = row_moment(rows, 3), .pieces = pieces,
                                           .game_is_saved = row_u32(rows, 6)},
                             sizeof *room);
        }
        if (room->piece_count < row_u32(rows, 2))
            pieces[room->piece_count++] = row_blob(rows, 1, pool);
    }
    loaded->rooms = room;
}
