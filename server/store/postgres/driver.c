/* Statements go down libpq's pipeline, so only one whose answer is needed costs a round trip. Each
 * is followed by a sync, as PostgreSQL times an idle transaction only after one. */
#include "server/store/driver.h"

#include <assert.h>
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "server/store/postgres/dialer.h"
#include "server/store/postgres/postgres.h"

enum { LONGEST_SILENCE_MS = 3000, MOST_UNANSWERED = 256, BINARY = 1 };
enum { OID_BOOL = 16, OID_BYTEA = 17, OID_INT8 = 20, OID_TEXT = 25, OID_FLOAT8 = 701 };
enum { OID_NUMERIC = 1700 };

/* Every query is written for an index. A plan made while a table was small must use it too. */
static const char SETTINGS[] =
    "SET jit = off; SET enable_seqscan = off; SET tcp_user_timeout = '10s';"
    "SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 1; SET tcp_keepalives_count = 5;"
    "SET idle_session_timeout = 0; SET default_transaction_isolation = 'read committed'";

/* The first two are under LONGEST_SILENCE_MS, so a database that is only busy still answers. */
static const char TIMEOUTS[] = "SET statement_timeout = '2500ms'; SET lock_timeout = '2s';"
                               "SET idle_in_transaction_session_timeout = '3s'";
static const char NO_TIMEOUTS[] = "SET statement_timeout = 0; SET lock_timeout = 0;"
                                  "SET idle_in_transaction_session_timeout = '1min'";

typedef struct {
    char name[16];
    bool is_prepared;
    PGresult *result;
    int row;
} Prepared;

typedef struct {
    Dialer dialer;
    PGconn *connection; /* NULL while it is away */
    StoreLog *log;
    Problem cause;
    bool allows_slow_work;
    unsigned statements_named;
    Prepared *unanswered[MOST_UNANSWERED]; /* for each, the statement if it was prepared with it */
    size_t unanswered_count;
} Postgres;

static void fail_as_away(Sql *sql) {
    sql_fail(sql, SQL_AWAY, "the server cannot reach its database just now");
}

static void log_change(const Postgres *postgres, LogLevel level, const char *what) {
    Problem line;
    problem_set(&line, "%s%s", what, postgres->connection ? "" : postgres->cause.text);
    if (postgres->log)
        postgres->log(level, line.text);
}

/* Without a cause, it gives libpq's. Always returns false. */
static bool hang_up(Sql *sql, const char *cause) {
    Postgres *postgres = sql->handle;
    if (cause)
        problem_set(&postgres->cause, "%s", cause);
    else
        dialer_describe_error(postgres->connection, &postgres->cause);
    PQfinish(postgres->connection);
    postgres->connection = NULL;
    postgres->unanswered_count = 0;
    size_t cursor = 0;
    for (Rows rows; (rows = hash_map_next(&sql->statements, &cursor));)
        if (rows->handle)
            ((Prepared *)rows->handle)->is_prepared = false;
    log_change(postgres, LOG_WARN, "the connection to the database was lost: ");
    fail_as_away(sql);
    return false;
}

/* Sends all that is buffered, and if it `needs_result`, waits until one can be taken. */
static bool exchange(Sql *sql, bool needs_result) {
    Postgres *postgres = sql->handle;
    PGconn *connection = postgres->connection;
    for (int unsent; connection;) {
        if ((unsent = PQflush(connection)) < 0)
            return hang_up(sql, NULL);
        if (needs_result ? !PQisBusy(connection) : !unsent)
            return true;
        struct pollfd socket = {PQsocket(connection), unsent ? POLLIN | POLLOUT : POLLIN};
        int ready = poll(&socket, 1, postgres->allows_slow_work ? -1 : LONGEST_SILENCE_MS);
        if (ready == 0 || (ready < 0 && errno != EINTR))
            return hang_up(sql, "it did not answer for 3 s");
        if (!PQconsumeInput(connection))
            return hang_up(sql, NULL);
    }
    return false;
}

static bool is_one_of(const char *state, const char *states) {
    return strstr(states, state) != NULL;
}

static void take_error(Sql *sql, const PGresult *result) {
    Postgres *postgres = sql->handle;
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE),
               *severity = PQresultErrorField(result, PG_DIAG_SEVERITY_NONLOCALIZED),
               *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    /* 25006 is from a database that has become a standby, so another may have taken its place. */
    if (!state || !severity || strcmp(severity, "ERROR") != 0 || is_one_of(state, "25006")) {
        hang_up(sql, state ? message : NULL);
        return;
    }
    if (!sql_failed(sql))
        problem_set(&postgres->cause, "%s", message);
    if (is_one_of(state, "55P03 57014")) /* the timeouts */
        sql_fail(sql, SQL_LOCKED, "the server's database is too busy (%s)", message);
    else if (is_one_of(state, "MZ001")) /* from renew_lease */
        sql_fail(sql, SQL_LEASE_LOST, "%s", message);
    else if (is_one_of(state, "53100"))
        sql_fail(sql, SQL_FAILED, "the disk of the server's database is full");
    else /* a failure to serialise, a deadlock, or a key that another has just added */
        sql_fail(sql, is_one_of(state, "40001 40P01 23505") ? SQL_CONFLICT : SQL_FAILED,
                 "the server's database failed (%s)", message);
}

/* Returns the last result of one command, or NULL if it failed. */
static PGresult *read_command(Sql *sql) {
    Postgres *postgres = sql->handle;
    PGresult *last = NULL;
    for (PGresult *result; exchange(sql, true) && (result = PQgetResult(postgres->connection));) {
        PQclear(last);
        last = result;
        ExecStatusType status = PQresultStatus(result);
        if (status == PGRES_PIPELINE_SYNC || status == PGRES_COPY_IN)
            break;
        if (status == PGRES_FATAL_ERROR)
            take_error(sql, result);
        if (status == PGRES_FATAL_ERROR || status == PGRES_PIPELINE_ABORTED) {
            PQclear(last);
            last = NULL;
        }
    }
    return last;
}

/* Waits for all that was sent, and returns the last statement's result. */
static PGresult *read_answers(Sql *sql) {
    Postgres *postgres = sql->handle;
    PGresult *last = NULL;
    for (size_t i = 0; i < postgres->unanswered_count; i++) {
        if (postgres->unanswered[i]) {
            PGresult *result = read_command(sql);
            postgres->unanswered[i]->is_prepared = result && postgres->connection;
            PQclear(result);
        }
        PQclear(last);
        last = read_command(sql);
        PQclear(read_command(sql)); /* the sync */
    }
    postgres->unanswered_count = 0;
    return last;
}

/* Values in the binary format. */
typedef struct {
    Oid types[MOST_SQL_VALUES];
    const char *bytes[MOST_SQL_VALUES];
    int lengths[MOST_SQL_VALUES], formats[MOST_SQL_VALUES];
    uint8_t numbers[MOST_SQL_VALUES][sizeof(uint64_t)];
} Parameters;

static void encode(const SqlValue *value, Parameters *out, int index) {
    static const Oid TYPES[] = {[VALUE_INTEGER] = OID_INT8,
                                [VALUE_BOOLEAN] = OID_BOOL,
                                [VALUE_REAL] = OID_FLOAT8,
                                [VALUE_TEXT] = OID_TEXT,
                                [VALUE_BLOB] = OID_BYTEA};
    Blob blob = value->bytes;
    if (value->type != VALUE_TEXT && value->type != VALUE_BLOB) {
        uint64_t bits = (uint64_t)value->integer;
        if (value->type == VALUE_REAL)
            memcpy(&bits, &value->real, sizeof bits);
        blob = (Blob){out->numbers[index], value->type == VALUE_BOOLEAN ? 1 : sizeof bits};
        for (size_t i = blob.length; i-- > 0; bits >>= 8)
            out->numbers[index][i] = (uint8_t)bits;
    }
    out->types[index] = TYPES[value->type];
    out->bytes[index] = value->is_null ? NULL : (const char *)blob.bytes;
    out->lengths[index] = (int)blob.length;
    out->formats[index] = BINARY;
}

static void done(Rows rows) {
    Prepared *prepared = rows->handle;
    if (!prepared)
        return;
    PQclear(prepared->result);
    prepared->result = NULL;
}

static void start(Rows rows, const SqlValue *values, int count, bool waits) {
    Sql *sql = rows->sql;
    Postgres *postgres = sql->handle;
    PGconn *connection = postgres->connection;
    if (!connection) {
        fail_as_away(sql);
        return;
    }
    Prepared *prepared = rows->handle;
    if (!prepared) {
        prepared = rows->handle = MEM_NEW(Prepared);
        snprintf(prepared->name, sizeof prepared->name, "s%u", postgres->statements_named++);
    }
    Parameters given;
    for (int i = 0; i < count; i++)
        encode(&values[i], &given, i);
    bool is_new = !prepared->is_prepared;
    prepared->is_prepared = true;
    postgres->unanswered[postgres->unanswered_count++] = is_new ? prepared : NULL;
    if (!PQenterPipelineMode(connection) ||
        (is_new && !PQsendPrepare(connection, prepared->name, rows->text, count, given.types)) ||
        !PQsendQueryPrepared(connection, prepared->name, count, given.bytes, given.lengths,
                             given.formats, BINARY) ||
        !PQpipelineSync(connection)) {
        hang_up(sql, NULL);
    } else if (waits) {
        done(rows);
        prepared->result = read_answers(sql);
        prepared->row = -1;
    } else if (postgres->unanswered_count == MOST_UNANSWERED) {
        PQclear(read_answers(sql));
    }
}

static bool next(Rows rows) {
    Prepared *prepared = rows->handle;
    return ++prepared->row < PQntuples(prepared->result);
}

static SqlValue column(Rows rows, int index, ValueType type) {
    const Prepared *prepared = rows->handle;
    const PGresult *result = prepared->result;
    SqlValue value = {type, PQgetisnull(result, prepared->row, index)};
    if (value.is_null)
        return value;
    Blob blob = value.bytes = (Blob){(const uint8_t *)PQgetvalue(result, prepared->row, index),
                                     (size_t)PQgetlength(result, prepared->row, index)};
    if (type == VALUE_INTEGER || type == VALUE_REAL) {
        assert(PQftype(result, index) != OID_NUMERIC && blob.length <= sizeof(uint64_t));
        uint64_t bits = blob.length && blob.bytes[0] >> 7 ? UINT64_MAX : 0;
        for (size_t i = 0; i < blob.length; i++)
            bits = bits << 8 | blob.bytes[i];
        value.integer = (int64_t)bits;
        memcpy(&value.real, &bits, sizeof bits);
    }
    return value;
}

static uint32_t finish(Rows rows) {
    const Prepared *prepared = rows->handle;
    return (uint32_t)strtoul(PQcmdTuples(prepared->result), NULL, 10);
}

static void script(Sql *sql, const char *text) {
    Postgres *postgres = sql->handle;
    PQclear(read_answers(sql));
    if (!postgres->connection)
        fail_as_away(sql);
    if (sql_failed(sql))
        return;
    if (PQexitPipelineMode(postgres->connection) && PQsendQuery(postgres->connection, text))
        PQclear(read_command(sql));
    else
        hang_up(sql, NULL);
}

static void roll_back(Sql *sql) {
    Postgres *postgres = sql->handle;
    PQclear(read_answers(sql));
    sql->error = SQL_OK;
    if (postgres->connection && PQtransactionStatus(postgres->connection) != PQTRANS_IDLE)
        script(sql, "ROLLBACK");
}

static void close_connection(Sql *sql) {
    Postgres *postgres = sql->handle;
    size_t cursor = 0;
    for (Rows rows; (rows = hash_map_next(&sql->statements, &cursor));) {
        done(rows);
        free(rows->handle);
    }
    PQfinish(postgres->connection);
    dialer_free(&postgres->dialer);
    free(postgres);
}

static void ignore_notice(void *context, const char *message) {
    (void)context, (void)message;
}

void postgres_allow_slow_work(Sql *sql, bool allows) {
    sql_script(sql, allows ? NO_TIMEOUTS : TIMEOUTS);
    ((Postgres *)sql->handle)->allows_slow_work = allows;
}

void postgres_reconnect(Sql *sql, bool insists) {
    Postgres *postgres = sql->handle;
    if (postgres->connection)
        return;
    postgres->connection = dialer_connect(&postgres->dialer, insists, &postgres->cause);
    if (!postgres->connection) {
        fail_as_away(sql);
        return;
    }
    PQsetNoticeProcessor(postgres->connection, ignore_notice, NULL);
    PQsetnonblocking(postgres->connection, true);
    sql_script(sql, SETTINGS);
    postgres_allow_slow_work(sql, false);
    if (!sql_failed(sql))
        log_change(postgres, LOG_INFO, "the database is back");
}

void postgres_copy(Sql *sql, const Buffer *rows) {
    PGconn *connection = ((Postgres *)sql->handle)->connection;
    if (sql_failed(sql))
        return;
    int status = rows->length > 0
                     ? PQputCopyData(connection, (const char *)rows->bytes, (int)rows->length)
                     : PQputCopyEnd(connection, NULL);
    if (status != 1)
        hang_up(sql, NULL);
    else if (rows->length > 0)
        exchange(sql, false);
    else
        PQclear(read_command(sql));
}

const char *postgres_cause(const Sql *sql) {
    return ((const Postgres *)sql->handle)->cause.text;
}

bool postgres_open(Sql *sql, const char *url, StoreLog *log, Problem *problem) {
    static const SqlDriver DRIVER = {true, start,  next,      column,          finish,
                                     done, script, roll_back, close_connection};
    if (!store_check_url(url, problem))
        return false;
    Postgres *postgres = MEM_NEW(Postgres);
    *sql = (Sql){&DRIVER, postgres};
    dialer_init(&postgres->dialer, url);
    postgres_reconnect(sql, true);
    postgres->log = log;
    return !sql_failed(sql) ||
           problem_set(problem, "cannot connect to the database: %s", postgres->cause.text);
}
