/* Opening the database, and refusing one that should not be opened. */
#include <sqlite3.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "server/store/sqlite/migrations.h"
#include "server/store/sqlite/sqlite.h"
#include "server/store/tables.h"

static bool refuse_damaged(const char *path, const char *detail, Problem *problem) {
    return problem_set(problem,
                       "the database %s is damaged (%.100s), and was left as it is. Restore a "
                       "backup, or move it away to start with empty records",
                       path, detail);
}

static bool refuse_for_error(const Sql *sql, const char *path, Problem *problem) {
    if (sql->code == SQLITE_CORRUPT || sql->code == SQLITE_NOTADB || sql->code == SQLITE_ERROR)
        return refuse_damaged(path, sqlite3_errstr(sql->code), problem);
    return problem_set(problem, "cannot open the database %s: %s", path, sql->problem.text);
}

static bool check_pages(Sql *sql, const char *path, Problem *problem) {
    Rows rows = sql_query(sql, "PRAGMA quick_check(1)", "");
    if (!sql_next(sql, rows))
        return refuse_for_error(sql, path, problem);
    const char *finding = row_borrow_text(rows, 0);
    const char *last_line = strrchr(finding, '\n');
    bool whole = strcmp(finding, "ok") == 0 ||
                 refuse_damaged(path, last_line ? last_line + 1 : finding, problem);
    sql_done(rows);
    return whole;
}

static bool inspect(Sql *sql, const char *path, int64_t *version, Problem *problem) {
    *version = sql_number(sql, "PRAGMA user_version", "");
    int64_t application = sql_number(sql, "PRAGMA application_id", "");
    bool is_new = *version == 0 && sql_number(sql, "SELECT count(*) FROM sqlite_schema", "") == 0;
    if (sql_failed(sql))
        return refuse_for_error(sql, path, problem);
    if (!is_new && (application != APPLICATION_ID || *version < 1))
        return problem_set(problem, "%s is not a mazerace database, and was left as it is", path);
    if (*version > SCHEMA_VERSION)
        return problem_set(problem,
                           "the database %s is from a newer mazerace (schema %lld; this one knows "
                           "%lld), and was left as it is. Upgrade, or choose another --data",
                           path, (long long)*version, (long long)SCHEMA_VERSION);
    /* Reading every page is slow, so it is done only before a migration rewrites some. */
    return *version == SCHEMA_VERSION || check_pages(sql, path, problem);
}

static bool prepare(Store *store, const char *path, Problem *problem) {
    Sql *sql = &store->sql;
    int64_t version;
    sqlite_open(sql, path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, store->vfs);
    /* Until the file has passed, not even closing may write to it. */
    sqlite3_db_config(sql->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    if (!inspect(sql, path, &version, problem))
        return false;
    if (version == 0)
        chmod(path, S_IRUSR | S_IWUSR); /* It holds secrets. Its journals take the same mode. */
    /* FULL syncs at every commit, so a saved run also survives a power cut. */
    sql_script(sql, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                    "PRAGMA journal_size_limit = 8388608");
    migrate(sql, version);
    if (!store_load_records(store))
        return sql_failed(sql) ? refuse_for_error(sql, path, problem)
                               : refuse_damaged(path, "it has no server ID", problem);
    sqlite3_db_config(sql->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    return true;
}

Store *store_open(const char *path, const StoreConfig *config, Problem *problem) {
    Store *store = store_new(config);
    store->path = mem_string(path);
    if (prepare(store, path, problem))
        return store;
    /* Even reading needs room on the disk for the WAL's index, the -shm file. This VFS keeps that
     * index in memory, at the price of locking other programs out of the database. */
    if (store->sql.code == SQLITE_IOERR || store->sql.code == SQLITE_FULL) {
        sql_close(&store->sql);
        store->vfs = "unix-excl";
        if (prepare(store, path, problem))
            return store;
    }
    store_close(store);
    return NULL;
}

bool store_came_from(const Store *store, const char *path) {
    Sql sql = {0};
    sqlite_open(&sql, path, SQLITE_OPEN_READONLY, NULL);
    bool is_same =
        sql_number(&sql, "SELECT id = ? FROM server", "s", store->records.server_id.text);
    sql_close(&sql);
    return is_same;
}

bool store_check(const char *path, Problem *problem) {
    Sql sql = {0};
    int64_t version;
    sqlite_open(&sql, path, SQLITE_OPEN_READONLY, NULL);
    bool whole = inspect(&sql, path, &version, problem) && check_pages(&sql, path, problem);
    sql_close(&sql);
    return whole;
}
