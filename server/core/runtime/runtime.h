/* What the core has in the place of an operating system: the time, deadlines, randomness, the log
 * and a queue to the store. server.c feeds all of them, so a simulation can too. */
#pragma once

#include "base/deadlines.h"
#include "base/random.h"
#include "base/renames.h"
#include "server/core/runtime/config.h"
#include "server/core/runtime/store_job.h"
#include "server/core/runtime/warnings.h"

/* How long a player is kept waiting for the store, before the game goes on without it. */
enum { STORE_TIMEOUT_MS = 3000 };

/* Counters for the metrics, since the server started. */
typedef struct {
    uint64_t moves; /* accepted steps */
    uint64_t games; /* games that reached their results */
    uint64_t store_errors;
    uint64_t redirects, relays;
    Millis stalled_ms;
    Date last_backup; /* 0 for none */
    uint64_t refusals[ERROR_CODE_COUNT];
} Totals;

typedef struct {
    Millis now;
    Deadlines deadlines;
    ServerConfig config;
    uint64_t date_offset; /* Add it to `now` for milliseconds since 1970. */
    Random random;
    Token secret;          /* the store's, or a temporary one on a server with no store */
    StoreQueue store_jobs; /* those that the pump has not taken yet */
    size_t store_jobs_out; /* those that have not come back yet */
    bool is_draining;      /* No new game starts. */
    bool is_stopping;      /* Everything is being closed. */
    Totals totals;
    Warnings warnings; /* leaves out WARNING_SERVER_FULL, which limits_warnings works out */
    Renames renames;   /* Every message shows a player under their current name. */

    /* A cluster keeps these up to date. */
    Buffer servers_message;
    Buffer admin_token_hashes; /* the other servers', with spaces between them */
} Runtime;

static inline Date runtime_date(const Runtime *runtime) {
    return (Date)((runtime->now + runtime->date_offset) / 1000);
}

static inline void runtime_set_deadline(Runtime *runtime, Deadline *deadline, Millis delay) {
    deadlines_set(&runtime->deadlines, deadline, runtime->now + delay);
}

static inline void runtime_cancel_deadline(Runtime *runtime, Deadline *deadline) {
    deadlines_cancel(&runtime->deadlines, deadline);
}

void runtime_log(const Runtime *runtime, LogLevel level, const char *format, ...) PRINTF_LIKE(3, 4);

/* `page` is the start of the page's address, which `id` ends. It frees the text. */
void runtime_tell_news(const Runtime *runtime, Buffer *text, const char *page, const char *id);

/* Logs the change, if it is one. */
void runtime_set_warning(Runtime *runtime, Warning warning, bool applies);

/* Checks that there is a store, and that it can take another job. */
Refusal runtime_check_store(const Runtime *runtime);

/* Queues a store job for the caller to fill in. */
StoreJob *runtime_add_store_job(Runtime *runtime, StoreJobKind kind, StoreCallback callback);
