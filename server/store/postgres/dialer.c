#include "server/store/postgres/dialer.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "server/store/store.h"

enum { NS_IN_A_MS = 1000000, LONGEST_WAIT_MS = 500, LEAST_PAUSE_MS = 100 };

/* A password with a bare @ or / spills into these options, which libpq's errors quote. */
static bool may_hold_password(const PQconninfoOption *option) {
    const char *value = option->val ? option->val : "";
    if (strcmp(option->keyword, "port") == 0)
        return value[strspn(value, "0123456789,")] != '\0';
    return (strcmp(option->keyword, "host") == 0 || strcmp(option->keyword, "dbname") == 0) &&
           (strchr(value, '@') || strstr(value, "password="));
}

/* libpq's own complaint is not shown, as it quotes the text. */
bool store_check_url(const char *url, Problem *problem) {
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    bool good = options != NULL;
    for (const PQconninfoOption *option = options; good && option->keyword; option++)
        good = !may_hold_password(option);
    PQconninfoFree(options);
    return good ||
           problem_set(problem, "give a URL like postgresql://USER:PASSWORD@HOST:PORT/NAME, or "
                                "words like 'host=HOST dbname=NAME'. In a URL's password, write @ "
                                "as %%40, / as %%2F and %% as %%25");
}

void dialer_describe_error(const PGconn *connection, Problem *cause) {
    Buffer line = {0};
    for (const char *at = PQerrorMessage(connection); *at; at++)
        if (!isspace((unsigned char)*at))
            buffer_append(&line, at, 1);
        else if (at[1] && !isspace((unsigned char)at[1]))
            buffer_add_text(&line, " ");
    problem_set(cause, "%s", buffer_text(&line));
    buffer_free(&line);
}

/* The URL overrides what comes before it. */
static void dial(void *argument) {
    static const char *const KEYS[] = {"connect_timeout",      "fallback_application_name",
                                       "target_session_attrs", "dbname",
                                       "client_encoding",      NULL};
    Dialer *dialer = argument;
    const char *values[] = {"3", "mazerace-server", "read-write", dialer->url, "UTF8", NULL};
    PGconn *result = mem_checked(PQconnectdbParams(KEYS, values, true));
    uv_mutex_lock(&dialer->mutex);
    dialer->result = result;
    uv_cond_signal(&dialer->has_ended);
    uv_mutex_unlock(&dialer->mutex);
}

static uint64_t age_ms(const Dialer *dialer) {
    return (uv_hrtime() - dialer->began_ns) / NS_IN_A_MS;
}

static bool ends_soon(Dialer *dialer) {
    uv_mutex_lock(&dialer->mutex);
    for (uint64_t age; !dialer->result && (age = age_ms(dialer)) < LONGEST_WAIT_MS;)
        (void)uv_cond_timedwait(&dialer->has_ended, &dialer->mutex,
                                (LONGEST_WAIT_MS - age) * NS_IN_A_MS);
    bool has_ended = dialer->result != NULL;
    uv_mutex_unlock(&dialer->mutex);
    return has_ended;
}

static PGconn *take_result(Dialer *dialer, bool insists, Problem *cause) {
    if (!dialer->is_dialling || !(insists || ends_soon(dialer)))
        return NULL;
    uv_thread_join(&dialer->thread);
    PGconn *result = dialer->result;
    dialer->result = NULL;
    dialer->is_dialling = false;
    if (PQstatus(result) == CONNECTION_OK) {
        dialer->began_ns = 0; /* Only a failure is followed by a pause. */
        return result;
    }
    dialer_describe_error(result, cause);
    PQfinish(result);
    return NULL;
}

PGconn *dialer_connect(Dialer *dialer, bool insists, Problem *cause) {
    PGconn *result = take_result(dialer, insists, cause);
    if (result || dialer->is_dialling || (!insists && age_ms(dialer) < LEAST_PAUSE_MS))
        return result;
    dialer->is_dialling = true;
    dialer->began_ns = uv_hrtime();
    mem_checked(uv_thread_create(&dialer->thread, dial, dialer) == 0 ? dialer : NULL);
    return take_result(dialer, insists, cause);
}

void dialer_init(Dialer *dialer, const char *url) {
    *dialer = (Dialer){mem_string(url)};
    bool made = uv_mutex_init(&dialer->mutex) == 0 && uv_cond_init(&dialer->has_ended) == 0;
    mem_checked(made ? dialer : NULL);
}

void dialer_free(Dialer *dialer) {
    Problem unused;
    PQfinish(take_result(dialer, true, &unused));
    uv_cond_destroy(&dialer->has_ended);
    uv_mutex_destroy(&dialer->mutex);
    free(dialer->url);
}
