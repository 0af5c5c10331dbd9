/* A thin layer over SQLite or PostgreSQL. The first error sticks, and makes every later call do
 * nothing, so a job reads as its queries and checks once at its end. */
#pragma once

#include "base/hash_map.h"
#include "base/pool.h"
#include "base/problem.h"
#include "server/core/server.h"

typedef enum {
    SQL_OK,
    SQL_FAILED,
    SQL_LOCKED,     /* It waited too long. */
    SQL_CONFLICT,   /* with another server's transaction; running it again will help */
    SQL_AWAY,       /* There is no connection. */
    SQL_LEASE_LOST, /* This server may no longer write. */
} SqlError;

typedef struct {
    const struct SqlDriver *driver;
    void *handle;       /* the driver's connection */
    HashMap statements; /* prepared, by their text */
    SqlError error;     /* the first since sql_recover */
    int code;           /* SQLite's own for that error */
    Problem problem;
} Sql;

/* Parts of a statement that only one database is given. They do not nest. A statement that is left
 * empty does nothing. Both databases must be left with the last value's placeholder. */
#define SQLITE(text) "\001" text "\003"
#define POSTGRES(text) "\002" text "\003"

/* These tell SQLite's planner which index to use, and to take the tables in the order written. */
#define INDEXED_BY(index) SQLITE(" INDEXED BY " index)
#define THEN_JOIN SQLITE(" CROSS") " JOIN "

/* Ends a SELECT. It locks the rows, and leaves out those that another transaction holds. */
#define UNLESS_LOCKED POSTGRES(" FOR UPDATE SKIP LOCKED")

/* A statement whose rows are being read. It is NULL after an error, and then has none. PostgreSQL
 * sends all the rows at once, so a query should ask for no more than it reads. */
typedef struct Statement *Rows;

/* `text` is prepared once and kept. It has ? or ?N for its values. `types` has a letter for each:
 *   i int64_t   u uint32_t   d double   f bool   o Optional   s text or NULL
 *   b a pointer, then a size_t
 * To PostgreSQL i, u and o are bigint, and f is boolean. It takes no number for a condition. */
Rows sql_query(Sql *sql, const char *text, const char *types, ...);

/* Returns false after the last row. A caller that stops sooner calls sql_done. */
bool sql_next(Sql *sql, Rows rows);
void sql_done(Rows rows);

/* For a statement with no rows. Returns how many it changed. */
uint32_t sql_run(Sql *sql, const char *text, const char *types, ...);

/* The same inside a transaction, without the round trip. An error may show only at a later call. */
void sql_send(Sql *sql, const char *text, const char *types, ...);

/* The first column of the first row; 0 when there is none. */
int64_t sql_number(Sql *sql, const char *text, const char *types, ...);

/* Several statements, with no values, given to the database as they are. */
void sql_script(Sql *sql, const char *text);

static inline bool sql_failed(const Sql *sql) {
    return sql->error != SQL_OK;
}

/* Sets the error, unless there is one. A player may be shown the sentence. */
PRINTF_LIKE(3, 4) void sql_fail(Sql *sql, SqlError error, const char *format, ...);

/* Ends whatever is under way, rolling back, and forgets the error. */
void sql_recover(Sql *sql);

/* Whether other servers may be using the database. */
bool sql_is_shared(const Sql *sql);

/* Also for a zeroed Sql, or one that failed to open. */
void sql_close(Sql *sql);

/* NULL gives 0, and true gives 1. PostgreSQL's `numeric`, as from a sum of bigints, needs a cast.
 */
int64_t row_i64(Rows rows, int column);
double row_double(Rows rows, int column);
bool row_is_null(Rows rows, int column);

/* These last until the next row. An SQL NULL gives NULL. */
const char *row_borrow_text(Rows rows, int column);
Blob row_borrow_blob(Rows rows, int column);

static inline uint32_t row_u32(Rows rows, int column) {
    return (uint32_t)row_i64(rows, column);
}

static inline Optional row_optional(Rows rows, int column) {
    return (Optional){!row_is_null(rows, column), row_u32(rows, column)};
}

static inline const char *row_text(Rows rows, int column, Pool *pool) {
    return pool_text(pool, row_borrow_text(rows, column));
}

static inline Blob row_blob(Rows rows, int column, Pool *pool) {
    Blob blob = row_borrow_blob(rows, column);
    return (Blob){pool_copy(pool, blob.bytes, blob.length), blob.length};
}
