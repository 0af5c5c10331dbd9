#include "server/store/sql.h"

#include <assert.h>
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "server/store/driver.h"

void sql_fail(Sql *sql, SqlError error, const char *format, ...) {
    if (sql_failed(sql))
        return;
    Problem sentence;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence.text, sizeof sentence.text, format, arguments);
    va_end(arguments);
    sql->error = error;
    problem_set(&sql->problem, "%s", sentence.text);
}

bool sql_is_shared(const Sql *sql) {
    return sql->driver->is_postgres;
}

/* Leaves out the other database's parts. PostgreSQL writes a placeholder as $N. */
static char *in_dialect(const char *text, bool is_postgres) {
    Buffer out = {0};
    unsigned long highest = 0;
    for (const char *at = text; *at; at++) {
        if (*at == *(is_postgres ? SQLITE("") : POSTGRES(""))) {
            at = strchr(at, SQLITE("")[1]);
        } else if (*at == '?' && is_postgres) {
            unsigned long number = strtoul(isdigit((unsigned char)at[1]) ? at + 1 : "", NULL, 10);
            if (number == 0)
                buffer_printf(&out, "$%lu", ++highest);
            else
                buffer_add_text(&out, "$");
            highest = number > highest ? number : highest;
        } else if (!strchr(SQLITE("") POSTGRES(""), *at)) {
            buffer_append(&out, at, 1);
        }
    }
    char *result = mem_string(buffer_text(&out));
    buffer_free(&out);
    return result;
}

static SqlValue take_value(char type, va_list *values) {
    if (type == 's') {
        const char *text = va_arg(*values, const char *);
        return (SqlValue){VALUE_TEXT, !text,
                          .bytes = {(const uint8_t *)text, text ? strlen(text) : 0}};
    }
    if (type == 'b') {
        const void *bytes = va_arg(*values, const void *);
        return (SqlValue){VALUE_BLOB, !bytes, .bytes = {bytes, va_arg(*values, size_t)}};
    }
    if (type == 'o') {
        Optional number = va_arg(*values, Optional);
        return (SqlValue){VALUE_INTEGER, !number.set, number.value};
    }
    if (type == 'd')
        return (SqlValue){VALUE_REAL, .real = va_arg(*values, double)};
    if (type == 'i')
        return (SqlValue){VALUE_INTEGER, .integer = va_arg(*values, int64_t)};
    if (type == 'f')
        return (SqlValue){VALUE_BOOLEAN, .integer = va_arg(*values, int) != 0};
    assert(type == 'u');
    return (SqlValue){VALUE_INTEGER, .integer = va_arg(*values, uint32_t)};
}

static Rows start(Sql *sql, const char *text, const char *types, va_list *arguments, bool waits) {
    if (sql_failed(sql))
        return NULL;
    Rows rows = hash_map_get(&sql->statements, text);
    if (!rows) {
        rows = MEM_NEW(struct Statement);
        *rows =
            (struct Statement){sql, mem_string(text), in_dialect(text, sql->driver->is_postgres)};
        hash_map_add(&sql->statements, rows->key, rows);
    }
    if (!rows->text[0])
        return NULL;
    SqlValue values[MOST_SQL_VALUES];
    int count = 0;
    assert(strlen(types) <= MOST_SQL_VALUES);
    for (; types[count]; count++)
        values[count] = take_value(types[count], arguments);
    sql->driver->start(rows, values, count, waits);
    return sql_failed(sql) ? NULL : rows;
}

Rows sql_query(Sql *sql, const char *text, const char *types, ...) {
    va_list values;
    va_start(values, types);
    Rows rows = start(sql, text, types, &values, true);
    va_end(values);
    return rows;
}

bool sql_next(Sql *sql, Rows rows) {
    bool has_row = rows && !sql_failed(sql) && sql->driver->next(rows);
    if (!has_row)
        sql_done(rows);
    return has_row;
}

void sql_done(Rows rows) {
    if (rows)
        rows->sql->driver->done(rows);
}

uint32_t sql_run(Sql *sql, const char *text, const char *types, ...) {
    va_list values;
    va_start(values, types);
    Rows rows = start(sql, text, types, &values, true);
    va_end(values);
    uint32_t changed = rows ? sql->driver->finish(rows) : 0;
    sql_done(rows);
    return sql_failed(sql) ? 0 : changed;
}

void sql_send(Sql *sql, const char *text, const char *types, ...) {
    va_list values;
    va_start(values, types);
    start(sql, text, types, &values, false);
    va_end(values);
}

int64_t sql_number(Sql *sql, const char *text, const char *types, ...) {
    va_list values;
    va_start(values, types);
    Rows rows = start(sql, text, types, &values, true);
    va_end(values);
    if (!sql_next(sql, rows))
        return 0;
    int64_t number = row_i64(rows, 0);
    sql_done(rows);
    return number;
}

void sql_script(Sql *sql, const char *text) {
    if (!sql_failed(sql))
        sql->driver->script(sql, text);
}

void sql_recover(Sql *sql) {
    size_t cursor = 0;
    for (Rows rows; (rows = hash_map_next(&sql->statements, &cursor));)
        sql_done(rows);
    sql->driver->roll_back(sql);
    sql->error = SQL_OK;
}

void sql_close(Sql *sql) {
    if (sql->driver)
        sql->driver->close(sql);
    size_t cursor = 0;
    for (Rows rows; (rows = hash_map_next(&sql->statements, &cursor));) {
        free(rows->key);
        free(rows->text);
        free(rows);
    }
    hash_map_free(&sql->statements);
    *sql = (Sql){0};
}

static SqlValue value_at(Rows rows, int column, ValueType type) {
    return rows->sql->driver->column(rows, column, type);
}

int64_t row_i64(Rows rows, int column) {
    return value_at(rows, column, VALUE_INTEGER).integer;
}

double row_double(Rows rows, int column) {
    return value_at(rows, column, VALUE_REAL).real;
}

bool row_is_null(Rows rows, int column) {
    return value_at(rows, column, VALUE_BOOLEAN).is_null;
}

const char *row_borrow_text(Rows rows, int column) {
    return (const char *)value_at(rows, column, VALUE_TEXT).bytes.bytes;
}

Blob row_borrow_blob(Rows rows, int column) {
    return value_at(rows, column, VALUE_BLOB).bytes;
}
