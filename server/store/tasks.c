/* Running jobs. Writes that wait together share one commit, which is most of their cost. */
#include <assert.h>

#include "server/store/moderation/moderation.h"

enum { MOST_IN_ONE_COMMIT = 100 };

static void back_up(Store *store, StoreJob *job) {
    store_back_up(store, job);
}

static const struct {
    StoreTask *run;
    bool shares_commit; /* false for a job that only reads, or commits by itself */
} TASKS[STORE_JOB_KINDS] = {
    [STORE_SIGN_IN] = {accounts_sign_in},
    [STORE_ADD_LINK_CODE] = {keys_add_link_code, true},
    [STORE_NOTE_DAILY_ATTEMPT] = {daily_note_attempt, true},
    [STORE_FORGET_DAILY_ATTEMPT] = {daily_forget_attempt, true},
    [STORE_SAVE_ROOMS] = {rooms_save, true},
    [STORE_SAVE_GAME] = {games_save, true},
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
    [STORE_RECORD_ACTION] = {actions_record, true},
    [STORE_READ_AUDIT] = {audit_read},
    [STORE_JUDGE_RUNS] = {strikes_judge, true},
    [STORE_RERATE] = {rerating_continue, true},
    [STORE_RENAME] = {renaming_rename, true},
    [STORE_FILE_REPORT] = {review_file_report, true},
    [STORE_DISMISS_REPORT] = {review_dismiss, true},
    [STORE_READ_REVIEW] = {review_read},
    [STORE_READ_STRIKES] = {strikes_read},
    [STORE_SAVE_EVENT] = {events_save, true},
    [STORE_READ_EVENT_LOG] = {events_read_log},
    [STORE_BACK_UP] = {back_up},
};

/* Returns SQLite's error code. An error fails all the jobs. */
static int run_together(Store *store, StoreJob *first, size_t count) {
    Sql *sql = &store->sql;
    bool commits = TASKS[first->kind].shares_commit;
    if (commits)
        sql_run(sql, "BEGIN IMMEDIATE", "");
    StoreJob *job = first;
    for (size_t i = 0; i < count; i++, job = job->next) {
        job->refusal = ERROR_NONE;
        TASKS[job->kind].run(store, job);
    }
    if (commits)
        sql_run(sql, "COMMIT", "");

    int error = sql->error;
    for (job = first; error != SQLITE_OK && count-- > 0; job = job->next) {
        job->refusal = ERROR_STORE_FAILED;
        job->problem = sql->problem;
    }
    if (error != SQLITE_OK)
        sql_recover(sql);
    return error;
}

void store_work(Store *store, StoreQueue *waiting, StoreQueue *done) {
    assert(waiting->first);
    size_t count = 0;
    for (const StoreJob *job = waiting->first;
         job && TASKS[job->kind].shares_commit && count < MOST_IN_ONE_COMMIT; job = job->next)
        count++;
    count += count == 0;

    int error = run_together(store, waiting->first, count);
    /* One job may have failed the rest, so each is tried alone. That would not help with a lock. */
    bool retries = error != SQLITE_OK && error != SQLITE_BUSY && count > 1;
    while (count-- > 0) {
        StoreJob *job = store_queue_take(waiting);
        if (retries)
            run_together(store, job, 1);
        store_queue_add(done, job);
    }
}
