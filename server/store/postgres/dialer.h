/* Connects to PostgreSQL on a thread, so that jobs need not wait for a database that is away. */
#pragma once

#include <libpq-fe.h>
#include <uv.h>

#include "base/problem.h"

typedef struct {
    char *url;
    bool is_dialling; /* The thread has yet to be joined. */
    uint64_t began_ns;
    uv_thread_t thread;
    uv_mutex_t mutex;
    uv_cond_t has_ended;
    PGconn *result; /* guarded by the mutex */
} Dialer;

void dialer_init(Dialer *dialer, const char *url);
void dialer_free(Dialer *dialer);

/* Returns NULL if there is no connection yet, and sets the cause if an attempt has failed. If it
 * `insists`, it waits for the end of a whole new attempt. */
PGconn *dialer_connect(Dialer *dialer, bool insists, Problem *cause);

/* libpq's message, on one line. */
void dialer_describe_error(const PGconn *connection, Problem *cause);
