/* What a store is, on either database. */
#include "base/memory.h"
#include "server/store/tables.h"

Store *store_new(const StoreConfig *config) {
    Store *store = MEM_NEW(Store);
    store->config = *config;
    store->transactions.writer = token_secret();
    return store;
}

static bool read_token(Rows rows, int column, Token *token) {
    const char *text = row_borrow_text(rows, column);
    return text && token_parse(text, token);
}

/* Writes only to a new database, so that a server can start on a full disk. */
bool store_load_records(Store *store) {
    Sql *sql = &store->sql;
    if (sql_number(sql, "SELECT count(*) FROM server", "") == 0)
        sql_run(sql,
                SQLITE("INSERT INTO server (id, secret, loose_bytes) VALUES (?, ?, 0)")
                    POSTGRES("INSERT INTO server VALUES (?, ?)"),
                "ss", token_secret().text, token_secret().text);
    Rows rows = sql_query(sql, "SELECT id, secret FROM server", "");
    bool good = sql_next(sql, rows) && read_token(rows, 0, &store->records.server_id) &&
                read_token(rows, 1, &store->records.secret);
    sql_done(rows);
    return good;
}

void store_close(Store *store) {
    for (StoreJob *job; (job = store_queue_take(&store->held.jobs));)
        store_job_free(job);
    sql_close(&store->sql);
    buffer_free(&store->download.file);
    free(store->path);
    free(store);
}

const ServerRecords *store_records(const Store *store) {
    return &store->records;
}

bool store_is_shared(const Store *store) {
    return sql_is_shared(&store->sql);
}
