/* The open rooms. A round's journal grows by pieces, which only go at the end of their table, so a
 * save for many rooms writes few pages. In PostgreSQL, a server changes only its own rooms. */
#include <string.h>

#include "server/store/tables.h"

static void put_state(Store *store, const StoredRoom *room, int64_t clock, int64_t date_ms) {
    Sql *sql = &store->sql;
    if (store_is_shared(store))
        sql_send(
            sql,
            "INSERT INTO rooms VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, string_to_array(?8, ' '), ?9)"
            " ON CONFLICT (code) DO UPDATE SET run = ?2, clock = ?3, date_ms = ?4, state = ?5,"
            " event = ?7, keys = excluded.keys, listing = ?9, adoption = NULL"
            " WHERE rooms.server = ?6",
            "ssiibissb", room->code, room->run, clock, date_ms, room->state.bytes,
            room->state.length, store->self, room->event, room->keys, room->listing.bytes,
            room->listing.length);
    else
        sql_send(sql, "INSERT OR REPLACE INTO rooms VALUES (?, ?, ?, ?, ?)", "ssiib", room->code,
                 room->run, clock, date_ms, room->state.bytes, room->state.length);
}

static void delete_all(Store *store, const SavedRooms *saved) {
    Sql *sql = &store->sql;
    if (!store_is_shared(store)) {
        sql_script(sql, "DELETE FROM rooms; DELETE FROM room_pieces");
        return;
    }
    sql_send(sql,
             "DELETE FROM rooms WHERE server = ? AND state IS NOT NULL"
             " AND adoption IS DISTINCT FROM ?",
             "iu", store->self, saved->adoption);
    for (const StoredRoom *room = saved->first; room; room = room->next)
        if (room->run)
            sql_send(sql, "DELETE FROM room_pieces WHERE run = ?", "s", room->run);
}

static void delete_adopted(Store *store, const SavedRooms *saved) {
    sql_send(&store->sql,
             "WITH old AS (DELETE FROM rooms WHERE server = ? AND adoption < ? RETURNING run)"
             " DELETE FROM room_pieces WHERE run IN (SELECT run FROM old)",
             "iu", store->self, saved->adoption);
}

void rooms_save(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    const SavedRooms *saved = &job->rooms;
    int64_t clock = (int64_t)saved->now.clock;
    int64_t date_ms = (int64_t)saved->now.date_ms + store->date_offset;
    if (saved->replaces_all)
        delete_all(store, saved);
    else if (saved->ends_adoption)
        delete_adopted(store, saved);
    for (const StoredRoom *room = saved->first; room; room = room->next) {
        if (room->is_closed)
            sql_send(sql, "DELETE FROM rooms WHERE " POSTGRES("server = ?1 AND ") "code = ?2", "is",
                     store->self, room->code);
        if (room->state.length > 0)
            put_state(store, room, clock, date_ms);
        if (room->piece.length > 0)
            sql_send(sql, "INSERT INTO room_pieces (run, body) VALUES (?, ?)", "sb", room->run,
                     room->piece.bytes, room->piece.length);
    }
    if (saved->is_complete)
        sql_send(sql,
                 store_is_shared(store)
                     ? "UPDATE servers SET rooms_clock = ?2, rooms_date_ms = ?3 WHERE id = ?1"
                     : "UPDATE server SET rooms_clock = ?2, rooms_date_ms = ?3",
                 "iii", store->self, clock, date_ms);
    if (saved->drops_old_pieces)
        sql_send(sql,
                 "DELETE FROM room_pieces WHERE run NOT IN"
                 " (SELECT run FROM rooms WHERE run IS NOT NULL)",
                 "");
}

static Moment row_moment(Rows rows, int column, int64_t date_offset) {
    return (Moment){(Millis)row_i64(rows, column),
                    (uint64_t)(row_i64(rows, column + 1) - date_offset)};
}

/* Each of the two queries goes on with the moment of the last complete save. */
#define SELECT_ROOMS                                                                  \
    "SELECT code, body, count(body) OVER (PARTITION BY code), clock, date_ms, state," \
    " EXISTS (SELECT 1 FROM games WHERE games.run = rooms.run),"

/* The list has the latest first. */
static const StoredRoom *read_rooms(Sql *sql, Rows rows, int64_t date_offset, Pool *pool) {
    StoredRoom *room = NULL;
    for (Blob *pieces = NULL; sql_next(sql, rows);) {
        if (!room || strcmp(room->code, row_borrow_text(rows, 0)) != 0) {
            pieces = POOL_ARRAY(pool, row_u32(rows, 2), Blob);
            room = pool_copy(pool,
                             &(StoredRoom){room, row_text(rows, 0, pool),
                                           .state = row_blob(rows, 5, pool),
                                           .written = row_moment(rows, 3, date_offset),
                                           .complete = row_moment(rows, 7, date_offset),
                                           .pieces = pieces, .game_is_saved = row_u32(rows, 6)},
                             sizeof *room);
        }
        if (room->piece_count < row_u32(rows, 2))
            pieces[room->piece_count++] = row_blob(rows, 1, pool);
    }
    return room;
}

void rooms_load(Sql *sql, Loaded *loaded, Pool *pool) {
    Rows rows =
        sql_query(sql,
                  SELECT_ROOMS
                  " rooms_clock, rooms_date_ms FROM server,"
                  " rooms LEFT JOIN room_pieces USING (run) ORDER BY clock, code, room_pieces.id",
                  "");
    loaded->rooms = read_rooms(sql, rows, 0, pool);
}

const StoredRoom *rooms_load_adopted(Sql *sql, const Sync *sync, int64_t date_offset, Pool *pool) {
    Rows rows =
        sql_query(sql,
                  SELECT_ROOMS " complete_clock, complete_date_ms"
                               " FROM rooms LEFT JOIN room_pieces USING (run) WHERE server = ?"
                               " AND adoption = ? ORDER BY date_ms, code, room_pieces.id",
                  "iu", sync->self, sync->adoption);
    return read_rooms(sql, rows, date_offset, pool);
}
