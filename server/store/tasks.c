/* Running jobs. On SQLite, writes that wait together share one commit, which is most of their cost.
 * On PostgreSQL each has its own, so that other servers never wait long for a board's row. */
#include <assert.h>
#include <uv.h>

#include "server/store/moderation/moderation.h"
#include "server/store/postgres/lease.h"
#include "server/store/postgres/postgres.h"
#include "server/store/postgres/sync.h"
#include "server/store/writing.h"

enum { MOST_IN_ONE_COMMIT = 100, MOST_HELD = 10000, MOST_HELD_BYTES = 256 << 20 };

/* How often a held job may fail on a database that can be reached. It may itself be the cause. */
enum { MOST_FAILED_TRIES = 20 };

static void back_up(Store *store, StoreJob *job) {
    store_back_up(store, job);
}

static const struct {
    StoreTask *run;
    Access access;
    bool is_held; /* It waits for a database that is away, as nobody would ask again. */
} TASKS[STORE_JOB_KINDS] = {
    [STORE_SIGN_IN] = {accounts_sign_in, MAY_WRITE},
    [STORE_ADD_LINK_CODE] = {keys_add_link_code, WRITES},
    [STORE_NOTE_DAILY_ATTEMPT] = {daily_note_attempt, WRITES, .is_held = true},
    [STORE_FORGET_DAILY_ATTEMPT] = {daily_forget_attempt, WRITES, .is_held = true},
    [STORE_SAVE_ROOMS] = {rooms_save, WRITES_OWN},
    [STORE_SAVE_GAME] = {games_save, WRITES, .is_held = true},
    [STORE_READ_BOARD] = {boards_read},
    [STORE_LIST_BOARDS] = {boards_list},
    [STORE_READ_HISTORY] = {history_read},
    [STORE_READ_STATS] = {stats_read},
    [STORE_READ_REPLAY] = {games_read_replay},
    [STORE_READ_TARGETS] = {trials_read_targets},
    [STORE_READ_RECENT] = {recent_read},
    [STORE_FIND_GHOSTS] = {ghosts_find},
    [STORE_READ_RATING] = {ratings_look_up},
    [STORE_READ_LADDER] = {ratings_read_ladder},
    [STORE_READ_RATING_HISTORY] = {ratings_read_history},
    [STORE_FIND_NAMES] = {accounts_find_names},
    [STORE_LOAD] = {actions_load},
    [STORE_RECORD_ACTION] = {actions_record, WRITES, .is_held = true},
    [STORE_READ_AUDIT] = {audit_read},
    [STORE_JUDGE_RUNS] = {strikes_judge, WRITES_ALONE},
    [STORE_RERATE] = {rerating_continue, WRITES_ALONE},
    [STORE_RENAME] = {renaming_rename, WRITES_ALONE},
    [STORE_FILE_REPORT] = {review_file_report, WRITES},
    [STORE_DISMISS_REPORT] = {review_dismiss, WRITES_ALONE},
    [STORE_READ_REVIEW] = {review_read},
    [STORE_READ_STRIKES] = {strikes_read},
    [STORE_SAVE_EVENT] = {events_save, WRITES},
    [STORE_READ_EVENT_LOG] = {events_read_log},
    [STORE_SYNC] = {sync_run, WRITES_OWN},
    [STORE_SEND_NOTICE] = {NULL, WRITES_OWN},
    [STORE_LEAVE_CLUSTER] = {lease_leave, WRITES_OWN},
    [STORE_BACK_UP] = {back_up, MAY_WRITE},
};

/* Returns whether the commit's answer was lost. */
static bool run_together(Store *store, StoreJob *job, size_t count) {
    Access access = TASKS[job->kind].access;
    if (access == READS)
        transaction_begin_read(&store->sql, &store->transactions);
    else if (access != MAY_WRITE)
        writing_begin(store, access, job->kind == STORE_SAVE_GAME ? job->game.replay.run : NULL);
    for (; count-- > 0; job = job->next) {
        job->refusal = ERROR_NONE;
        if (TASKS[job->kind].run)
            TASKS[job->kind].run(store, job);
        sync_send_notice(store, job);
    }
    return transaction_end(&store->sql, &store->transactions);
}

/* Hands a job back, refused if there is an error. */
static void finish(const Sql *sql, StoreJob *job, StoreQueue *done) {
    if (sql_failed(sql)) {
        job->refusal = sql->error == SQL_LEASE_LOST ? ERROR_LEASE_LOST : ERROR_STORE_FAILED;
        job->problem = sql->problem;
        if (job->kind == STORE_SIGN_IN)
            accounts_undo_sign_in(&job->sign_in);
    }
    store_queue_add(done, job);
}

static void recover(Sql *sql) {
    if (sql_failed(sql))
        sql_recover(sql);
}

static void work_on_file(Store *store, StoreQueue *waiting, StoreQueue *done) {
    Sql *sql = &store->sql;
    size_t count = 0;
    for (const StoreJob *job = waiting->first;
         job && TASKS[job->kind].access >= WRITES_OWN && count < MOST_IN_ONE_COMMIT;
         job = job->next)
        count++;
    count += count == 0;

    run_together(store, waiting->first, count);
    /* One job may have failed the rest, so each is tried alone. That would not help with a lock. */
    bool retries = sql->error == SQL_FAILED && count > 1;
    while (count-- > 0) {
        StoreJob *job = store_queue_take(waiting);
        if (retries) {
            recover(sql);
            run_together(store, job, 1);
        }
        finish(sql, job, done);
    }
}

/* A sync may be far back in the queue, and a job that only reads, or that fails, renews nothing. If
 * the lease is lost, it is for the job to find that out. */
static void keep_lease(Store *store, const StoreJob *next) {
    enum { EVERY_NS = 500 * 1000 * 1000 };
    uint64_t now = uv_hrtime();
    if (!store->self || (next->kind != STORE_SYNC && now < store->renewed_ns + EVERY_NS))
        return;
    store->renewed_ns = now;
    if (next->kind == STORE_SYNC)
        return;
    writing_begin(store, WRITES_OWN, NULL);
    transaction_end(&store->sql, &store->transactions);
    if (store->sql.error != SQL_AWAY)
        recover(&store->sql);
}

/* A job whose commit went through keeps the answer that it had worked out. */
static void try_once(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    if (store->held.in_doubt == job &&
        (transaction_was_committed(sql, &store->transactions) || sql_failed(sql)))
        return;
    keep_lease(store, job);
    store->held.in_doubt = run_together(store, job, 1) ? job : NULL;
}

static bool may_pass(SqlError error) {
    return error == SQL_AWAY || error == SQL_LOCKED || error == SQL_CONFLICT;
}

/* A conflict is over at once, so it gets more tries than a timeout does. Returns false if the
 * database could not be reached. */
static bool try_job(Store *store, StoreJob *job) {
    enum { MOST_CONFLICTS = 6, MOST_OTHERS = 2 };
    Sql *sql = &store->sql;
    for (int tries = 1;; tries++) {
        recover(sql);
        postgres_reconnect(sql, false);
        if (sql_failed(sql))
            return false;
        try_once(store, job);
        if (!may_pass(sql->error) ||
            tries >= (sql->error == SQL_CONFLICT ? MOST_CONFLICTS : MOST_OTHERS))
            return true;
    }
}

/* A change to the records that may have been committed must not be reported as failed. */
static bool should_wait(const Store *store, const StoreJob *job) {
    return TASKS[job->kind].is_held ||
           (job == store->held.in_doubt && TASKS[job->kind].access >= WRITES);
}

static void give_back(Store *store, StoreJob *job, StoreQueue *done) {
    store->held.lost +=
        sql_failed(&store->sql) && store->held.is_stopping && TASKS[job->kind].is_held;
    if (store->held.in_doubt == job)
        store->held.in_doubt = NULL;
    if (job->kind == STORE_SYNC && !sql_failed(&store->sql))
        store->self = job->sync.self;
    finish(&store->sql, job, done);
}

static void hold_or_refuse_all(Store *store, StoreQueue *waiting, StoreQueue *done) {
    size_t count = 0, bytes = 0;
    for (StoreJob *job; (job = store_queue_take(waiting));) {
        if (should_wait(store, job) && !store->held.is_stopping && count < MOST_HELD &&
            bytes < MOST_HELD_BYTES) {
            store_queue_add(&store->held.jobs, job);
            count++;
            bytes += job->bytes.length;
        } else {
            give_back(store, job, done);
        }
    }
}

static void work_on_shared(Store *store, StoreQueue *waiting, StoreQueue *done) {
    Held *held = &store->held;
    store_queue_join(&held->jobs, waiting);
    store_queue_join(waiting, &held->jobs);
    StoreJob *job = waiting->first;
    assert(job);
    if (!try_job(store, job) || (may_pass(store->sql.error) && should_wait(store, job) &&
                                 ++held->failed_tries < MOST_FAILED_TRIES)) {
        hold_or_refuse_all(store, waiting, done);
        return;
    }
    held->failed_tries = 0;
    store_queue_take(waiting);
    give_back(store, job, done);
}

void store_work(Store *store, StoreQueue *waiting, StoreQueue *done) {
    assert(waiting->first);
    (store_is_shared(store) ? work_on_shared : work_on_file)(store, waiting, done);
    recover(&store->sql);
}

void store_stop_holding(Store *store, StoreQueue *done) {
    StoreQueue waiting = {0};
    store_queue_join(&waiting, &store->held.jobs);
    store->held.is_stopping = true;
    if (waiting.first)
        postgres_reconnect(&store->sql, true);
    while (waiting.first)
        store_work(store, &waiting, done);
}

bool store_check_saved(const Store *store, Problem *problem) {
    return store->held.lost == 0 ||
           problem_set(problem,
                       "the database could not be written at the stop; games, daily attempts and "
                       "admins' actions that were not saved: %u",
                       store->held.lost);
}
