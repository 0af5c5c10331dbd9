/* A thin layer over SQLite. The first error sticks, and makes every later call do nothing, so a job
 * reads as its queries and checks once at its end. */
#pragma once

#include <sqlite3.h>

#include "base/hash_map.h"
#include "base/pool.h"
#include "base/problem.h"

typedef struct {
    sqlite3 *handle;
    HashMap statements; /* prepared, by their text */
    int error;          /* SQLITE_OK, or the first since sql_recover */
    Problem problem;
} Sql;

/* Starts from a zeroed Sql. Pair with sql_close, also after an error. */
void sql_open(Sql *sql, const char *path, int flags, const char *vfs);

/* A statement whose rows are being read. It is NULL after an error, and then has none. */
typedef sqlite3_stmt *Rows;

/* `text` must be a literal. `types` has a letter for each value:
 *   i int64_t   u uint32_t   d double   f bool   o Optional   s text or NULL
 *   b a pointer, then a size_t */
Rows sql_query(Sql *sql, const char *text, const char *types, ...);

/* Returns false after the last row. A caller that stops sooner calls sql_done. */
bool sql_next(Sql *sql, Rows rows);
void sql_done(Rows rows);

/* For a statement with no rows. Returns whether it changed anything. */
bool sql_run(Sql *sql, const char *text, const char *types, ...);

/* The first column of the first row; 0 when there is none. */
int64_t sql_number(Sql *sql, const char *text, const char *types, ...);

/* Several statements, with no values. */
void sql_script(Sql *sql, const char *text);

static inline bool sql_failed(const Sql *sql) {
    return sql->error != SQLITE_OK;
}

/* Ends whatever is under way, rolling back, and forgets the error. */
void sql_recover(Sql *sql);

void sql_close(Sql *sql);

static inline uint32_t row_u32(Rows rows, int column) {
    return (uint32_t)sqlite3_column_int64(rows, column);
}

static inline Optional row_optional(Rows rows, int column) {
    return (Optional){sqlite3_column_type(rows, column) != SQLITE_NULL, row_u32(rows, column)};
}

/* The text lasts until the next row. An SQL NULL gives NULL. */
static inline const char *row_borrow_text(Rows rows, int column) {
    return (const char *)sqlite3_column_text(rows, column);
}

static inline const char *row_text(Rows rows, int column, Pool *pool) {
    return pool_text(pool, row_borrow_text(rows, column));
}
