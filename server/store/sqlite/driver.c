#include "server/store/driver.h"

#include <sqlite3.h>

#include "base/memory.h"
#include "server/store/sqlite/sqlite.h"

static const char *in_plain_words(int error) {
    switch (error) {
    case SQLITE_FULL:
        return "the server's disk is full";
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
        return "the server's disk is full or failing";
    case SQLITE_BUSY:
        return "another program has locked the server's database";
    default:
        return "the server's database failed";
    }
}

static bool check(Sql *sql, int status) {
    bool good = status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE;
    if (!good && !sql_failed(sql)) {
        sql->code = status;
        sql_fail(sql, status == SQLITE_BUSY ? SQL_LOCKED : SQL_FAILED, "%s (%s)",
                 in_plain_words(status), sqlite3_errmsg(sql->handle));
    }
    return good;
}

/* NOLINTBEGIN(performance-no-int-to-ptr): SQLITE_TRANSIENT is such a cast. */
static int bind(sqlite3_stmt *statement, int index, const SqlValue *value) {
    Blob blob = value->bytes;
    if (value->is_null)
        return sqlite3_bind_null(statement, index);
    if (value->type == VALUE_TEXT)
        return sqlite3_bind_text(statement, index, (const char *)blob.bytes, -1, SQLITE_TRANSIENT);
    if (value->type == VALUE_BLOB)
        return sqlite3_bind_blob64(statement, index, blob.bytes, blob.length, SQLITE_TRANSIENT);
    if (value->type == VALUE_REAL)
        return sqlite3_bind_double(statement, index, value->real);
    return sqlite3_bind_int64(statement, index, value->integer);
}
/* NOLINTEND(performance-no-int-to-ptr) */

static bool next(Rows rows) {
    int status = sqlite3_step(rows->handle);
    check(rows->sql, status);
    return status == SQLITE_ROW;
}

static uint32_t finish(Rows rows) {
    while (next(rows))
        continue;
    return (uint32_t)sqlite3_changes(rows->sql->handle);
}

static void done(Rows rows) {
    check(rows->sql, sqlite3_reset(rows->handle)); /* A write with RETURNING may commit here. */
}

static void start(Rows rows, const SqlValue *values, int count, bool waits) {
    Sql *sql = rows->sql;
    sqlite3_stmt *statement = rows->handle;
    if (!statement)
        check(sql, sqlite3_prepare_v3(sql->handle, rows->text, -1, SQLITE_PREPARE_PERSISTENT,
                                      &statement, NULL));
    rows->handle = statement;
    for (int i = 0; i < count && !sql_failed(sql); i++)
        check(sql, bind(statement, i + 1, &values[i]));
    if (!waits && !sql_failed(sql)) {
        finish(rows);
        done(rows);
    }
}

static SqlValue column(Rows rows, int index, ValueType type) {
    sqlite3_stmt *statement = rows->handle;
    SqlValue value = {type, sqlite3_column_type(statement, index) == SQLITE_NULL};
    if (type == VALUE_TEXT || type == VALUE_BLOB) {
        value.bytes.bytes = type == VALUE_TEXT ? sqlite3_column_text(statement, index)
                                               : sqlite3_column_blob(statement, index);
        value.bytes.length = (size_t)sqlite3_column_bytes(statement, index);
    } else if (type == VALUE_REAL) {
        value.real = sqlite3_column_double(statement, index);
    } else {
        value.integer = sqlite3_column_int64(statement, index);
    }
    return value;
}

static void script(Sql *sql, const char *text) {
    check(sql, sqlite3_exec(sql->handle, text, NULL, NULL, NULL));
}

static void roll_back(Sql *sql) {
    if (!sqlite3_get_autocommit(sql->handle))
        sqlite3_exec(sql->handle, "ROLLBACK", NULL, NULL, NULL);
}

static void close_file(Sql *sql) {
    for (sqlite3_stmt *statement; (statement = sqlite3_next_stmt(sql->handle, NULL));)
        sqlite3_finalize(statement);
    sqlite3_close(sql->handle);
}

void sqlite_open(Sql *sql, const char *path, int flags, const char *vfs) {
    enum { BUSY_TIMEOUT_MS = 2000 };
    static const SqlDriver DRIVER = {false, start,  next,      column,    finish,
                                     done,  script, roll_back, close_file};
    sqlite3 *handle;
    int status = sqlite3_open_v2(path, &handle, flags | SQLITE_OPEN_NOMUTEX, vfs);
    *sql = (Sql){&DRIVER, mem_checked(handle), .code = status};
    if (status != SQLITE_OK)
        sql_fail(sql, SQL_FAILED, "%s", sqlite3_errmsg(handle));
    sqlite3_busy_timeout(handle, BUSY_TIMEOUT_MS);
}
