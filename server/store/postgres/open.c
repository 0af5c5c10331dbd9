/* Opening a database that servers share. */
#include <string.h>

#include "server/store/postgres/migrations.h"
#include "server/store/postgres/postgres.h"
#include "server/store/tables.h"

static bool prepare(Store *store, Problem *problem) {
    Sql *sql = &store->sql;
    postgres_allow_slow_work(sql, true);
    sql_script(sql, "BEGIN");
    transaction_share_lock_until_closed(sql, LOCK_IMPORT);
    if (!postgres_migrate(sql, problem))
        return false;
    bool has_id = store_load_records(store);
    sql_script(sql, "DELETE FROM writers WHERE seen < now() - interval '30 days'; COMMIT");
    postgres_allow_slow_work(sql, false);
    if (sql_failed(sql))
        return problem_set(problem, "cannot open the database: %s", postgres_cause(sql));
    return has_id || problem_set(problem, "the database is damaged: it has no server ID");
}

bool store_share_files(Store *store, SharedFile *files, size_t count, Problem *problem) {
    Sql *sql = &store->sql;
    sql_send(sql, "BEGIN", "");
    for (SharedFile *file = files; file < files + count; file++) {
        if (file->text.length > 0)
            sql_send(sql, "INSERT INTO files VALUES (?, ?) ON CONFLICT DO NOTHING", "sb",
                     file->name, file->text.bytes, file->text.length);
        file->text.length = 0;
    }
    sql_run(sql, "COMMIT", "");
    /* In one query, or another server's files could arrive between a certificate and its key. */
    for (Rows rows = sql_query(sql, "SELECT name, body FROM files", ""); sql_next(sql, rows);) {
        Blob body = row_borrow_blob(rows, 1);
        for (SharedFile *file = files; file < files + count; file++)
            if (strcmp(file->name, row_borrow_text(rows, 0)) == 0)
                buffer_append(&file->text, body.bytes, body.length);
    }
    return !sql_failed(sql) ||
           problem_set(problem, "cannot read the keys in the database: %s", postgres_cause(sql));
}

Store *store_connect(const char *url, const StoreConfig *config, Problem *problem) {
    Store *store = store_new(config);
    if (postgres_open(&store->sql, url, config->log, problem) && prepare(store, problem))
        return store;
    store_close(store);
    return NULL;
}
