#include "server/store/sql.h"

#include <assert.h>
#include <stdarg.h>

#include "base/memory.h"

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
        sql->error = status;
        problem_set(&sql->problem, "%s (%s)", in_plain_words(status), sqlite3_errmsg(sql->handle));
    }
    return good;
}

void sql_open(Sql *sql, const char *path, int flags, const char *vfs) {
    enum { BUSY_TIMEOUT_MS = 2000 };
    sql->error = sqlite3_open_v2(path, &sql->handle, flags | SQLITE_OPEN_NOMUTEX, vfs);
    problem_set(&sql->problem, "%s", sqlite3_errmsg(mem_checked(sql->handle)));
    sqlite3_busy_timeout(sql->handle, BUSY_TIMEOUT_MS);
}

static Rows prepare(Sql *sql, const char *text) {
    Rows rows = hash_map_get(&sql->statements, text);
    if (!rows && check(sql, sqlite3_prepare_v3(sql->handle, text, -1, SQLITE_PREPARE_PERSISTENT,
                                               &rows, NULL)))
        hash_map_add(&sql->statements, text, rows);
    return rows;
}

/* NOLINTBEGIN(performance-no-int-to-ptr): SQLITE_TRANSIENT is such a cast. */
static int bind(Rows rows, int index, char type, va_list *values) {
    if (type == 's')
        return sqlite3_bind_text(rows, index, va_arg(*values, const char *), -1, SQLITE_TRANSIENT);
    if (type == 'b') {
        const void *bytes = va_arg(*values, const void *);
        return sqlite3_bind_blob64(rows, index, bytes, va_arg(*values, size_t), SQLITE_TRANSIENT);
    }
    if (type == 'o') {
        Optional number = va_arg(*values, Optional);
        return number.set ? sqlite3_bind_int64(rows, index, number.value)
                          : sqlite3_bind_null(rows, index);
    }
    if (type == 'd')
        return sqlite3_bind_double(rows, index, va_arg(*values, double));
    if (type == 'i')
        return sqlite3_bind_int64(rows, index, va_arg(*values, int64_t));
    if (type == 'f')
        return sqlite3_bind_int(rows, index, va_arg(*values, int));
    assert(type == 'u');
    return sqlite3_bind_int64(rows, index, va_arg(*values, uint32_t));
}
/* NOLINTEND(performance-no-int-to-ptr) */

static Rows begin(Sql *sql, const char *text, const char *types, va_list *values) {
    Rows rows = sql_failed(sql) ? NULL : prepare(sql, text);
    for (int i = 0; rows && types[i]; i++)
        if (!check(sql, bind(rows, i + 1, types[i], values)))
            return NULL;
    return rows;
}

Rows sql_query(Sql *sql, const char *text, const char *types, ...) {
    va_list values;
    va_start(values, types);
    Rows rows = begin(sql, text, types, &values);
    va_end(values);
    return rows;
}

bool sql_next(Sql *sql, Rows rows) {
    int status = rows && !sql_failed(sql) ? sqlite3_step(rows) : SQLITE_DONE;
    check(sql, status);
    if (status != SQLITE_ROW)
        sql_done(rows);
    return status == SQLITE_ROW;
}

void sql_done(Rows rows) {
    sqlite3_reset(rows);
}

bool sql_run(Sql *sql, const char *text, const char *types, ...) {
    va_list values;
    va_start(values, types);
    Rows rows = begin(sql, text, types, &values);
    va_end(values);
    while (sql_next(sql, rows))
        continue;
    return !sql_failed(sql) && sqlite3_changes(sql->handle) > 0;
}

int64_t sql_number(Sql *sql, const char *text, const char *types, ...) {
    va_list values;
    va_start(values, types);
    Rows rows = begin(sql, text, types, &values);
    va_end(values);
    if (!sql_next(sql, rows))
        return 0;
    int64_t number = sqlite3_column_int64(rows, 0);
    check(sql, sqlite3_reset(rows)); /* A write with RETURNING may commit here. */
    return number;
}

void sql_script(Sql *sql, const char *text) {
    if (!sql_failed(sql))
        check(sql, sqlite3_exec(sql->handle, text, NULL, NULL, NULL));
}

void sql_recover(Sql *sql) {
    for (Rows rows = NULL; (rows = sqlite3_next_stmt(sql->handle, rows));)
        sql_done(rows);
    if (!sqlite3_get_autocommit(sql->handle))
        sqlite3_exec(sql->handle, "ROLLBACK", NULL, NULL, NULL);
    sql->error = SQLITE_OK;
}

void sql_close(Sql *sql) {
    for (Rows rows; sql->handle && (rows = sqlite3_next_stmt(sql->handle, NULL));)
        sqlite3_finalize(rows);
    sqlite3_close(sql->handle);
    hash_map_free(&sql->statements);
    *sql = (Sql){0};
}
