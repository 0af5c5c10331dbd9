/* Copying a SQLite store into PostgreSQL. SQLite's own schema says which tables and columns there
 * are, so a new one needs nothing here. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "server/store/postgres/postgres.h"
#include "server/store/tables.h"

enum { MOST_TABLES = 64, MOST_COLUMNS = 32, CHUNK_BYTES = 256 * 1024 };

typedef struct {
    const char *name;
    const char *columns;      /* with commas between them */
    char types[MOST_COLUMNS]; /* the first letter of each one's: INTEGER, REAL, TEXT or BLOB */
} Table;

typedef struct {
    Sql *from, *to;
    Pool *pool; /* for the texts of statements */
    Table tables[MOST_TABLES];
    size_t table_count;
} Import;

PRINTF_LIKE(2, 3) static const char *statement(const Import *import, const char *format, ...) {
    char text[1000];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return pool_text(import->pool, text);
}

/* PostgreSQL's list keeps out any table or column that somebody has added to the file. */
static void list_tables(Import *import) {
    Rows rows = sql_query(import->to,
                          "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
                          " AND tablename != 'server' ORDER BY 1 LIMIT ?",
                          "u", (uint32_t)MOST_TABLES);
    while (sql_next(import->to, rows)) {
        Table table = {row_text(rows, 0, import->pool)};
        Buffer names = {0};
        Rows columns =
            sql_query(import->from, "SELECT name, type FROM pragma_table_info(?) LIMIT ?", "su",
                      table.name, (uint32_t)MOST_COLUMNS - 1);
        for (size_t count = 0; sql_next(import->from, columns);) {
            const char *name = row_borrow_text(columns, 0);
            if (!sql_number(import->to,
                            "SELECT 1 FROM pg_attribute WHERE attrelid = to_regclass(?)"
                            " AND attname = ?",
                            "ss", table.name, name))
                continue;
            buffer_printf(&names, "%s%s", count ? ", " : "", name);
            table.types[count++] = row_borrow_text(columns, 1)[0];
        }
        table.columns = pool_text(import->pool, buffer_text(&names));
        buffer_free(&names);
        if (table.types[0])
            import->tables[import->table_count++] = table;
    }
}

static int64_t count_rows(const Import *import, Sql *sql, const char *table) {
    return sql_number(sql, statement(import, "SELECT count(*) FROM %s", table), "");
}

/* In the text format of COPY. */
static void add_value(Buffer *out, Rows rows, int column, char type) {
    static const char DIGITS[] = "0123456789abcdef";
    if (row_is_null(rows, column)) {
        buffer_add_text(out, "\\N");
    } else if (type == 'I') {
        buffer_printf(out, "%lld", (long long)row_i64(rows, column));
    } else if (type == 'R') {
        buffer_printf(out, "%.17g", row_double(rows, column));
    } else if (type == 'T') {
        for (const char *at = row_borrow_text(rows, column); *at;) {
            size_t plain = strcspn(at, "\\\t\r\n");
            buffer_append(out, at, plain);
            at += plain;
            if (*at)
                buffer_printf(out, "\\%03o", (unsigned)*at++);
        }
    } else {
        Blob blob = row_borrow_blob(rows, column);
        buffer_add_text(out, "\\\\x");
        for (const uint8_t *at = blob.bytes; blob.length-- > 0; at++)
            buffer_append(out, (char[]){DIGITS[*at >> 4], DIGITS[*at & 15]}, 2);
    }
}

/* The rows hold what the triggers have counted already, so those are off meanwhile. */
static void copy_table(const Import *import, const Table *table) {
    Sql *to = import->to;
    const char *name = table->name;
    sql_script(to, statement(import, "ALTER TABLE %s DISABLE TRIGGER USER", name));
    sql_script(to, statement(import, "COPY %s (%s) FROM STDIN", name, table->columns));
    Buffer chunk = {0};
    Rows rows =
        sql_query(import->from, statement(import, "SELECT %s FROM %s", table->columns, name), "");
    while (!sql_failed(to) && sql_next(import->from, rows)) {
        for (int column = 0; table->types[column]; column++) {
            add_value(&chunk, rows, column, table->types[column]);
            buffer_add_text(&chunk, table->types[column + 1] ? "\t" : "\n");
        }
        if (chunk.length >= CHUNK_BYTES) {
            postgres_copy(to, &chunk);
            chunk.length = 0;
        }
    }
    if (chunk.length > 0)
        postgres_copy(to, &chunk);
    buffer_free(&chunk);
    postgres_copy(to, &chunk);
    sql_script(to, statement(import, "ALTER TABLE %s ENABLE TRIGGER USER; ANALYZE %s", name, name));
}

/* New IDs go on from the highest that SQLite has given out. */
static void continue_ids(const Import *import, const char *table) {
    Rows rows = sql_query(import->to,
                          "SELECT attname FROM pg_attribute"
                          " WHERE attrelid = to_regclass(?) AND attidentity != ''",
                          "s", table);
    while (sql_next(import->to, rows)) {
        const char *column = row_borrow_text(rows, 0);
        sql_run(
            import->to,
            statement(import,
                      "SELECT setval(pg_get_serial_sequence(?, ?), greatest(max(%s), ?) + 1,"
                      " false) FROM %s",
                      column, table),
            "ssi", table, column,
            sql_number(import->from, "SELECT seq FROM sqlite_sequence WHERE name = ?", "s", table));
    }
}

static void copy_server(const Import *import, const SharedFile *files, size_t count) {
    Rows rows = sql_query(
        import->from, "SELECT id, secret, rooms_clock, rooms_date_ms, loose_bytes FROM server", "");
    while (sql_next(import->from, rows)) {
        sql_send(import->to, "UPDATE server SET id = ?, secret = ?", "ss", row_borrow_text(rows, 0),
                 row_borrow_text(rows, 1));
        sql_send(import->to, "UPDATE rooms SET complete_clock = ?, complete_date_ms = ?", "ii",
                 row_i64(rows, 2), row_i64(rows, 3));
        sql_send(import->to, "SELECT add_loose_bytes(?)", "i", row_i64(rows, 4));
    }
    for (const SharedFile *file = files; file < files + count; file++)
        if (file->text.length > 0)
            sql_send(import->to,
                     "INSERT INTO files VALUES (?1, ?2) ON CONFLICT (name) DO UPDATE SET body = ?2",
                     "sb", file->name, file->text.bytes, file->text.length);
}

static bool has_failed(const Import *import) {
    return sql_failed(import->from) || sql_failed(import->to);
}

static bool copy_all(Import *import, SharedFile *files, size_t count, Problem *problem) {
    Sql *to = import->to;
    postgres_allow_slow_work(to, true);
    sql_script(to, "BEGIN; SET LOCAL enable_seqscan = on; SET LOCAL lock_timeout = '2s'");
    transaction_lock(to, LOCK_IMPORT);
    sql_script(to, "SET LOCAL lock_timeout = 0");
    if (to->error == SQL_LOCKED)
        return problem_set(problem, "a server is using the database. Stop every one first");
    list_tables(import);
    const Table *end = import->tables + import->table_count;
    for (const Table *table = import->tables; table < end; table++)
        if (sql_number(to, statement(import, "SELECT 1 FROM %s LIMIT 1", table->name), ""))
            return problem_set(problem,
                               "the database has records already, in the table %s. Import into a "
                               "new database",
                               table->name);
    for (const Table *table = import->tables; table < end && !has_failed(import); table++) {
        copy_table(import, table);
        continue_ids(import, table->name);
        int64_t wanted = count_rows(import, import->from, table->name),
                found = count_rows(import, to, table->name);
        if (found != wanted && !has_failed(import))
            return problem_set(problem, "the table %s got %lld rows of %lld", table->name,
                               (long long)found, (long long)wanted);
    }
    copy_server(import, files, count);
    if (sql_failed(import->from))
        return problem_set(problem, "%s", import->from->problem.text);
    sql_script(to, "COMMIT");
    return !sql_failed(to) || problem_set(problem, "%s", postgres_cause(to));
}

bool store_import(Store *store, Store *source, SharedFile *files, size_t count, Imported *imported,
                  Problem *problem) {
    Pool pool = {0};
    Import import = {&source->sql, &store->sql, &pool};
    *imported = (Imported){
        count_rows(&import, import.from, "players"), count_rows(&import, import.from, "games"),
        count_rows(&import, import.from, "runs"), count_rows(&import, import.from, "events")};
    bool copied = copy_all(&import, files, count, problem);
    pool_free(&pool);
    return copied;
}
