/* What sql.c needs of a database. */
#pragma once

#include "server/store/sql.h"

enum { MOST_SQL_VALUES = 16 };

typedef enum { VALUE_INTEGER, VALUE_BOOLEAN, VALUE_REAL, VALUE_TEXT, VALUE_BLOB } ValueType;

typedef struct {
    ValueType type;
    bool is_null;
    int64_t integer; /* also a boolean */
    double real;
    Blob bytes; /* also a text, which has a zero after it */
} SqlValue;

struct Statement {
    Sql *sql;
    char *key;    /* as it was written */
    char *text;   /* in the database's own dialect */
    void *handle; /* the driver's; NULL at first */
};

typedef struct SqlDriver {
    bool is_postgres;
    /* Unless it `waits`, nothing more is asked about this run of the statement. */
    void (*start)(Rows rows, const SqlValue *values, int count, bool waits);
    bool (*next)(Rows rows);
    SqlValue (*column)(Rows rows, int column, ValueType type);
    /* Runs a statement to its end, and returns how many rows it changed. */
    uint32_t (*finish)(Rows rows);
    void (*done)(Rows rows);
    void (*script)(Sql *sql, const char *text);
    void (*roll_back)(Sql *sql);
    /* It also frees the statements' handles. */
    void (*close)(Sql *sql);
} SqlDriver;
