/* Claimed names, and who has tried the daily maze. */
#include "server/store/writing.h"

/* The player who has, or once had, the name whose key is ?1. */
#define FROM_OWNER                                                                                 \
    " FROM players WHERE name_key = ?1 OR id = (SELECT player FROM former_names WHERE name_key = " \
    "?1)"

/* A code works only once, because redeeming it gives the name a key. */
static void redeem_invitation(Store *store, SignIn *asked) {
    asked->status = NAME_RESERVED;
    if (!asked->key_hash || !asked->invitation_hash)
        return;
    writing_begin_late(store);
    if (sql_run(&store->sql,
                "UPDATE players SET key_hash = ?, invitation_hash = NULL, invited_to = NULL"
                " WHERE id = ? AND invitation_hash = ?",
                "bib", asked->key_hash, (size_t)DIGEST_BYTES, asked->account,
                asked->invitation_hash, (size_t)DIGEST_BYTES))
        asked->status = NAME_OWN;
}

/* Returns false if the name has no owner. */
static bool sign_in_as_owner(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    SignIn *asked = &job->sign_in;
    Rows rows = sql_query(
        sql, "SELECT id, name, key_hash = ?2, key_hash IS NULL, name_key != ?1" FROM_OWNER, "sb",
        asked->name_key, asked->key_hash, (size_t)DIGEST_BYTES);
    if (!sql_next(sql, rows))
        return false;
    asked->status = row_u32(rows, 2) ? NAME_OWN : NAME_TAKEN;
    asked->account = row_i64(rows, 0);
    asked->claimed_as = row_text(rows, 1, &job->pool);
    bool is_reserved = row_u32(rows, 3);
    asked->is_former = row_u32(rows, 4);
    sql_done(rows);
    if (is_reserved)
        redeem_invitation(store, asked);
    else if (asked->status == NAME_TAKEN && keys_admit(store, job))
        asked->status = NAME_OWN;
    if (asked->is_former && asked->status != NAME_OWN)
        asked->status = NAME_RETIRED;
    if (sql_failed(sql))
        asked->status = NAME_UNKNOWN;
    return true;
}

void accounts_sign_in(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    SignIn *asked = &job->sign_in;
    asked->was_claimed = false;
    if (sign_in_as_owner(store, job))
        return;
    asked->status = sql_failed(sql) ? NAME_UNKNOWN : NAME_FREE;
    if (!asked->key_hash || !asked->may_claim)
        return;
    writing_begin_late(store);
    asked->account = sql_number(
        sql,
        "INSERT INTO players (name_key, name, key_hash, claimed_at) VALUES (?, ?, ?, ?)"
        " ON CONFLICT DO NOTHING RETURNING id",
        "ssbu", asked->name_key, asked->name, asked->key_hash, (size_t)DIGEST_BYTES, job->now);
    if (!asked->account) {
        sign_in_as_owner(store, job); /* Another server's claim came first. */
        return;
    }
    asked->status = NAME_OWN;
    asked->claimed_as = asked->name;
    asked->was_claimed = true;
}

void accounts_undo_sign_in(SignIn *asked) {
    if (asked->status == NAME_OWN)
        asked->status = asked->was_claimed ? NAME_FREE : NAME_UNKNOWN;
    asked->account = 0;
    asked->was_claimed = false;
}

void accounts_find_names(Store *store, StoreJob *job) {
    const NameSearch *names = &job->names;
    for (size_t i = 0; i < names->count; i++)
        names->is_claimed[i] = accounts_find(&store->sql, names->keys[i], NULL, NULL) != 0;
}

static AccountId read_player(Sql *sql, Rows rows, const char **name, Pool *pool) {
    if (!sql_next(sql, rows))
        return 0;
    AccountId account = row_i64(rows, 0);
    if (name)
        *name = row_text(rows, 1, pool);
    sql_done(rows);
    return account;
}

AccountId accounts_find(Sql *sql, const char *name_key, const char **name, Pool *pool) {
    return read_player(sql, sql_query(sql, "SELECT id, name" FROM_OWNER, "s", name_key), name,
                       pool);
}

AccountId accounts_subject(Sql *sql, StoreJob *job, const char **name) {
    const Query *query = &job->query;
    if (query->name_key)
        return accounts_find(sql, query->name_key, name, &job->pool);
    Rows rows = sql_query(sql, "SELECT id, name FROM players WHERE id = ?", "i", query->asker);
    return read_player(sql, rows, name, &job->pool);
}

AccountId accounts_need_subject(Sql *sql, StoreJob *job, const char **name) {
    AccountId account = accounts_subject(sql, job, name);
    if (account)
        return account;
    job->refusal = ERROR_NO_SUCH_PLAYER;
    if (job->query.name_key)
        problem_set(&job->problem, "nobody has claimed the name '%s' here", job->query.name_key);
    else
        problem_set(&job->problem, "a guest has no records: play under a name of your own");
    return 0;
}

static void note_if_first(Sql *sql, const DailyAttempt *attempt) {
    if (attempt->account)
        sql_send(sql, "INSERT INTO daily_attempts VALUES (?, ?, ?) ON CONFLICT DO NOTHING", "sis",
                 attempt->day, attempt->account, attempt->run);
}

void daily_note_attempt(Store *store, StoreJob *job) {
    enum { KEPT_DAYS = 30 };
    note_if_first(&store->sql, &job->daily_attempt);
    sql_send(&store->sql, "DELETE FROM daily_attempts WHERE day < ?", "s",
             date_day(job->now - min_u32(job->now, KEPT_DAYS * SECONDS_IN_A_DAY)).text);
}

bool daily_is_first_attempt(Sql *sql, const DailyAttempt *attempt) {
    note_if_first(sql, attempt);
    return sql_number(sql, "SELECT run = ? FROM daily_attempts WHERE day = ? AND player = ?", "ssi",
                      attempt->run, attempt->day, attempt->account) != 0;
}

void daily_forget_attempt(Store *store, StoreJob *job) {
    const DailyAttempt *attempt = &job->daily_attempt;
    sql_send(&store->sql, "DELETE FROM daily_attempts WHERE day = ? AND player = ? AND run = ?",
             "sis", attempt->day, attempt->account, attempt->run);
}
