/* Several servers' stores on one PostgreSQL database: races, lost answers, and its being away. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/store/driver.h"
#include "server/store/postgres/postgres.h"
#include "tests/check.h"
#include "tests/unit/records.h"

#define SHARED_TEST(name) cmocka_unit_test_setup_teardown(name, open_stores, close_stores)

enum { SERVERS = 3, PLAYERS = 6, KEEP_BYTES = 8000 };

typedef struct {
    Store *store;
    StoreQueue waiting, done;
    pthread_t thread;
} Worker;

static Worker servers[SERVERS];
static Store *store; /* the first server's */

static int open_stores(void **state __attribute__((unused))) {
    for (size_t i = 0; i < SERVERS; i++)
        servers[i] = (Worker){(i == 0 ? records_open : records_open_again)(KEEP_BYTES)};
    store = servers[0].store;
    records_add_players(store, PLAYERS);
    return 0;
}

static void free_jobs(StoreQueue *queue) {
    for (StoreJob *job; (job = store_queue_take(queue));)
        store_job_free(job);
}

static int close_stores(void **state __attribute__((unused))) {
    records_audit(servers[1].store);
    for (Worker *server = servers; server < servers + SERVERS; server++) {
        free_jobs(&server->done);
        store_close(server->store);
    }
    return 0;
}

static int64_t number(const char *query) {
    Sql *sql = &servers[1].store->sql;
    int64_t found = sql_number(sql, query, "");
    if (sql_failed(sql))
        fail_msg("%s", sql->problem.text);
    return found;
}

/* A read is what makes a store try the jobs that it holds. */
static void *work(void *argument) {
    Worker *server = argument;
    while (server->waiting.first || server->store->held.jobs.first) {
        if (!server->waiting.first)
            store_queue_add(&server->waiting, store_job_new(STORE_READ_RECENT, SOME_DAY));
        store_work(server->store, &server->waiting, &server->done);
    }
    return NULL;
}

static void work_all_at_once(void) {
    for (Worker *server = servers; server < servers + SERVERS; server++)
        assert_int_equal(pthread_create(&server->thread, NULL, work, server), 0);
    for (Worker *server = servers; server < servers + SERVERS; server++)
        pthread_join(server->thread, NULL);
    for (Worker *server = servers; server < servers + SERVERS; server++)
        for (const StoreJob *job = server->done.first; job; job = job->next)
            if (job->refusal == ERROR_STORE_FAILED && job->kind != STORE_READ_RECENT)
                fail_msg("%s", job->problem.text);
}

static void give(uint32_t server, StoreJob *job) {
    store_queue_add(&servers[server % SERVERS].waiting, job);
}

static const char *numbered(StoreJob *job, const char *prefix, uint32_t index) {
    char name[32];
    snprintf(name, sizeof name, "%s%u", prefix, index);
    return pool_text(&job->pool, name);
}

static StoreJob *claim(uint32_t name_number, uint32_t key_number) {
    StoreJob *job = store_job_new(STORE_SIGN_IN, SOME_DAY);
    const char *name = numbered(job, "new", name_number);
    job->sign_in = (SignIn){name, name, secret_hash(numbered(job, "key", key_number), &job->pool),
                            .may_claim = true};
    return job;
}

static StoreJob *trial(uint32_t run, AccountId account, uint32_t time_ms) {
    return records_game(run, records_board(MODE_SOLO), &(Part){account, time_ms}, 1);
}

/* Each is on a day of its own, clear of the limit on meetings. */
static StoreJob *rated_race(uint32_t run) {
    Part parts[3];
    for (uint32_t i = 0; i < COUNT_OF(parts); i++)
        parts[i] = (Part){1 + (run * 5 + i) % PLAYERS, 9000 - run * 10 + (i + run) % 3};
    StoreJob *job = records_game(run, records_board(MODE_RACE), parts, COUNT_OF(parts));
    job->game.replay.date += run * SECONDS_IN_A_DAY;
    job->game.is_rated = true;
    return job;
}

static StoreJob *order(StoreJobKind kind, const char *name, const char *new_name) {
    StoreJob *job = store_job_new(kind, SOME_DAY);
    name = pool_text(&job->pool, name);
    new_name = pool_text(&job->pool, new_name);
    job->moderation = (Moderation){{"host", true, "here", "judge"},
                                   .name_key = name,
                                   .name = name,
                                   .new_name = new_name,
                                   .new_key = new_name};
    return job;
}

TEST(a_name_claimed_everywhere_at_once_has_one_owner) {
    enum { NAMES = 60 };
    for (uint32_t i = 0; i < NAMES * SERVERS; i++)
        give(i, claim(i / SERVERS, i));
    work_all_at_once();
    for (uint32_t name = 0; name < NAMES; name++) {
        uint32_t owners = 0, refused = 0;
        for (Worker *server = servers; server < servers + SERVERS; server++) {
            StoreJob *job = store_queue_take(&server->done);
            owners += job->sign_in.status == NAME_OWN;
            refused += job->sign_in.status == NAME_TAKEN;
            store_job_free(job);
        }
        assert_int_equal(owners, 1);
        assert_int_equal(refused, SERVERS - 1);
    }
}

TEST(a_name_goes_to_a_rename_or_to_a_claim_and_never_to_both) {
    enum { NAMES = 30 };
    for (uint32_t i = 0; i < NAMES; i++) {
        StoreJob *job = claim(i, i);
        give(0, order(STORE_RENAME, "p1", job->sign_in.name));
        give(1, order(STORE_RENAME, "p2", job->sign_in.name));
        give(2, job);
    }
    work_all_at_once();
    assert_int_equal(number("SELECT count(*) FROM former_names JOIN players USING (name_key)"), 0);
    assert_int_equal(number("SELECT (SELECT count(*) FROM former_names) + count(*) FROM players"),
                     PLAYERS + NAMES);
}

TEST(one_daily_attempt_of_those_made_at_once_is_ranked) {
    enum { DAYS = 5 };
    for (uint32_t i = 0; i < DAYS * PLAYERS * SERVERS; i++) {
        Leaderboard board;
        Problem problem;
        Date day = SOME_DAY + i / SERVERS / PLAYERS * SECONDS_IN_A_DAY;
        assert_true(leaderboard_choose(&board, &(BoardOptions){.day = "today"}, day, &problem));
        give(i, records_game(i, board, &(Part){1 + i / SERVERS % PLAYERS, 5000 - i}, 1));
    }
    work_all_at_once();
    uint32_t ranked = 0;
    for (Worker *server = servers; server < servers + SERVERS; server++)
        for (const StoreJob *job = server->done.first; job; job = job->next)
            ranked += job->kind == STORE_SAVE_GAME && job->game.replay.ranked;
    assert_int_equal(ranked, DAYS * PLAYERS);
}

TEST(attempts_splits_and_bests_add_up_while_old_games_are_dropped) {
    enum { GAMES = 240, RACING = 2 };
    for (uint32_t i = 0; i < GAMES; i++)
        give(i, trial(i, 1 + i % RACING, 1000 + i * 77 % GAMES));
    work_all_at_once();
    assert_int_equal(number("SELECT min(attempts) FROM trials"), GAMES / RACING);
    assert_int_equal(number("SELECT count(*) FROM trials JOIN bests USING (player)"
                            " WHERE best_game = game AND time_ms = 999 + player"
                            " AND best_splits = CAST(time_ms AS text)"
                            " AND best_segments = best_splits"),
                     RACING);
    /* A server leaves alone a game that another has locked, so the last drops may be left over. */
    give(0, trial(GAMES, 1, 5000));
    work_all_at_once();
    assert_in_range(records_loose_bytes(store), KEEP_BYTES - 1000, KEEP_BYTES);
}

#define RATINGS_DIGEST                                                                           \
    "SELECT hashtext(string_agg(concat_ws(' ', player, mu, sigma, games), ' ' ORDER BY player))" \
    " FROM ratings"

static void finish_rerating(void) {
    StoreJob *job = store_job_new(STORE_RERATE, SOME_DAY);
    while (records_run(store, job)->moderation.is_rerating)
        continue;
    assert_int_equal(job->refusal, ERROR_NONE);
    store_job_free(job);
}

static void assert_ratings_follow_from_the_ledger(void) {
    finish_rerating();
    int64_t before = number(RATINGS_DIGEST);
    number("UPDATE rating_ledger SET mu = 0");
    number("INSERT INTO rerating VALUES (1)");
    finish_rerating();
    assert_int_equal(number(RATINGS_DIGEST), before);
}

TEST(ratings_from_games_saved_at_once_are_those_of_the_ledger_in_order) {
    enum { GAMES = 60 };
    for (uint32_t i = 0; i < GAMES; i++)
        give(i, rated_race(i));
    work_all_at_once();
    assert_int_equal(number("SELECT CAST(sum(games) AS bigint) FROM ratings"), 3 * GAMES);
    assert_ratings_follow_from_the_ledger();
}

TEST(strikes_and_rerating_run_beside_games) {
    enum { GAMES = 45 };
    for (uint32_t i = 0; i < GAMES; i++) {
        give(i, rated_race(i));
        if (i % 5 == 4) {
            StoreJob *job = order(STORE_JUDGE_RUNS, "p1", NULL);
            job->moderation.decision = i % 10 == 4 ? DECISION_STRIKE : DECISION_RESTORE;
            give(0, job);
            give(1, store_job_new(STORE_RERATE, SOME_DAY));
        }
    }
    work_all_at_once();
    assert_true(number("SELECT count(*) FROM runs WHERE struck != 0") > 0);
    assert_int_equal(
        number("SELECT count(*) FROM bests JOIN runs USING (player, game) WHERE struck != 0"), 0);
    assert_ratings_follow_from_the_ledger();
}

static const SqlDriver *real_driver;
static enum { KEEP, CUT_BEFORE_COMMIT, CUT_AFTER_COMMIT } next_commit;

static void cut_connection(Sql *sql) {
    sql_script(sql, "SELECT pg_terminate_backend(pg_backend_pid())");
}

/* Either way the store sees only that the connection was lost while it was committing. */
static void start_or_cut(Rows rows, const SqlValue *values, int count, bool waits) {
    bool cuts = next_commit != KEEP && waits && strcmp(rows->text, "COMMIT") == 0;
    if (!cuts || next_commit == CUT_AFTER_COMMIT)
        real_driver->start(rows, values, count, waits);
    if (cuts) {
        next_commit = KEEP;
        cut_connection(rows->sql);
    }
}

static StoreJob *announcement(void) {
    StoreJob *job = store_job_new(STORE_RECORD_ACTION, SOME_DAY);
    job->action.entry = (AuditEntry){"host", true, "here", "announce"};
    return job;
}

static StoreJob *link_code(void) {
    StoreJob *job = store_job_new(STORE_ADD_LINK_CODE, SOME_DAY);
    job->link_code = (NewLinkCode){2, secret_hash("code", &job->pool), SOME_DAY + 60};
    return job;
}

static StoreJob *report(void) {
    StoreJob *job = store_job_new(STORE_FILE_REPORT, SOME_DAY);
    job->report = (SavedReport){NULL, "p3", "p3", .sender = "p2", .sender_name = "p2"};
    return job;
}

static StoreJob *new_event(void) {
    StoreJob *job = store_job_new(STORE_SAVE_EVENT, SOME_DAY);
    Invitation invitation = {"invited", "invited", "code", secret_hash("code", &job->pool)};
    job->event = (SavedEvent){{"event", "secret", .plan = {(const uint8_t *)"plan", 4}},
                              .entry = {"host", true, "here", "event_create"},
                              .invitations = pool_copy(&job->pool, &invitation, sizeof invitation),
                              .invitation_count = 1};
    return job;
}

static void lose_the_answer_to_each_kind_of_job(bool commits) {
    static SqlDriver driver;
    real_driver = store->sql.driver;
    driver = *real_driver;
    driver.start = start_or_cut;
    store->sql.driver = &driver;
    StoreJob *jobs[] = {rated_race(0),
                        trial(1, 1, 900),
                        announcement(),
                        link_code(),
                        report(),
                        new_event(),
                        order(STORE_JUDGE_RUNS, "p1", NULL),
                        order(STORE_RENAME, "p1", "other"),
                        claim(0, 0)};
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        next_commit = commits ? CUT_AFTER_COMMIT : CUT_BEFORE_COMMIT;
        give(0, jobs[i]);
        /* A slow machine may take more than one try to connect again. A sign-in is not held. */
        for (work(&servers[0]); jobs[i]->kind == STORE_SIGN_IN && jobs[i]->refusal;
             work(&servers[0])) {
            free_jobs(&servers[0].done);
            give(0, jobs[i] = claim(0, 0));
        }
        assert_int_equal(next_commit, KEEP);
        assert_int_equal(jobs[i]->refusal, ERROR_NONE);
        assert_true(i != 1 || jobs[i]->game.racers[0].personal_best);
        assert_true(jobs[i]->kind != STORE_SIGN_IN || jobs[i]->sign_in.status == NAME_OWN);
    }
    assert_int_equal(number("SELECT count(*) FROM rating_ledger"), 3);
    assert_int_equal(number("SELECT attempts FROM trials"), 1);
    assert_int_equal(number("SELECT count(*) FROM audit"), 4);
    assert_int_equal(number("SELECT count(*) FROM events"), 1);
    assert_int_equal(number("SELECT count(*) FROM linked_keys"), 1);
    assert_int_equal(number("SELECT count(*) FROM reports"), 1);
    assert_int_equal(number("SELECT count(*) FROM runs WHERE struck != 0"), 2);
    assert_int_equal(number("SELECT count(*) FROM players"), PLAYERS + 2);
}

TEST(a_job_that_was_committed_is_not_run_again) {
    lose_the_answer_to_each_kind_of_job(true);
}

TEST(a_job_that_was_not_committed_is_run_again) {
    lose_the_answer_to_each_kind_of_job(false);
}

/* The second connection stands for one that was given up, whose packets then arrive. */
TEST(a_transaction_that_was_given_up_cannot_commit_later) {
    Sql *late = &servers[2].store->sql;
    Transactions same = store->transactions;
    store->transactions.number++;
    assert_false(transaction_was_committed(&store->sql, &store->transactions));
    transaction_begin_write(late, &same);
    sql_send(late, "DELETE FROM players", "");
    transaction_end(late, &same);
    assert_true(sql_failed(late));
    assert_int_equal(number("SELECT count(*) FROM players"), PLAYERS);
}

TEST(a_frozen_server_loses_its_locks) {
    Store *frozen = servers[2].store;
    transaction_begin_write(&frozen->sql, &frozen->transactions);
    transaction_lock_player(&frozen->sql, 1);
    sql_run(&frozen->sql, "DELETE FROM players WHERE id = 2", "");
    give(0, trial(0, 1, 1000));
    work_all_at_once();
    assert_int_equal(number("SELECT count(*) FROM bests"), 1);
    transaction_end(&frozen->sql, &frozen->transactions);
    assert_int_equal(frozen->sql.error, SQL_AWAY);
    assert_int_equal(number("SELECT count(*) FROM players"), PLAYERS);
}

/* That can only be changed from another database. */
static void allow_connections(bool allows) {
    Sql sql = {0}, *inside = &servers[1].store->sql;
    Buffer url = {0}, command = {0};
    Problem problem;
    buffer_printf(&url, "%s&dbname=postgres", getenv(RECORDS_DATABASE));
    for (Rows rows = sql_query(inside, "SELECT current_database()", ""); sql_next(inside, rows);)
        buffer_printf(&command, "ALTER DATABASE %s ALLOW_CONNECTIONS %s", row_borrow_text(rows, 0),
                      allows ? "true" : "false");
    assert_true(postgres_open(&sql, buffer_text(&url), NULL, &problem));
    sql_script(&sql, buffer_text(&command));
    assert_false(sql_failed(&sql));
    sql_close(&sql);
    buffer_free(&url);
    buffer_free(&command);
}

static void send_the_database_away(void) {
    allow_connections(false);
    cut_connection(&store->sql);
    sql_recover(&store->sql);
}

TEST(while_it_is_away_reads_fail_and_games_wait_in_order) {
    Worker *server = &servers[0];
    StoreJob *first = trial(1, 1, 900), *second = trial(2, 2, 900), *sign_in = claim(0, 0);
    send_the_database_away();
    give(0, first);
    give(0, sign_in);
    give(0, announcement());
    give(0, second);
    store_work(store, &server->waiting, &server->done);
    assert_null(server->waiting.first);
    assert_ptr_equal(server->done.first, sign_in);
    assert_null(sign_in->next);
    assert_int_equal(sign_in->sign_in.status, NAME_UNKNOWN);
    assert_string_equal(sign_in->problem.text, "the server cannot reach its database just now");
    free_jobs(&server->done);

    allow_connections(true);
    work_all_at_once();
    assert_int_equal(number("SELECT game FROM bests WHERE player = 2"), 2);
    assert_int_equal(number("SELECT count(*) FROM audit"), 1);
}

TEST(jobs_past_the_limit_are_refused_and_so_are_those_held_at_a_stop) {
    enum { MOST_HELD = 10000 };
    Worker *server = &servers[0];
    Problem problem;
    send_the_database_away();
    for (uint32_t i = 0; i <= MOST_HELD; i++)
        give(0, announcement());
    const StoreJob *last = server->waiting.last;
    store_work(store, &server->waiting, &server->done);
    assert_ptr_equal(server->done.first, last);
    assert_int_equal(last->refusal, ERROR_STORE_FAILED);
    assert_true(store_check_saved(store, &problem));

    store_stop_holding(store, &server->done);
    allow_connections(true);
    assert_false(store_check_saved(store, &problem));
    assert_mentions(problem.text, "not saved: 10000");
}

TEST(a_stop_saves_what_was_held_if_the_database_is_back) {
    Problem problem;
    send_the_database_away();
    give(0, trial(1, 1, 900));
    store_work(store, &servers[0].waiting, &servers[0].done);
    allow_connections(true);
    store_stop_holding(store, &servers[0].done);
    assert_true(store_check_saved(store, &problem));
    assert_int_equal(number("SELECT count(*) FROM bests"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SHARED_TEST(a_name_claimed_everywhere_at_once_has_one_owner),
        SHARED_TEST(a_name_goes_to_a_rename_or_to_a_claim_and_never_to_both),
        SHARED_TEST(one_daily_attempt_of_those_made_at_once_is_ranked),
        SHARED_TEST(attempts_splits_and_bests_add_up_while_old_games_are_dropped),
        SHARED_TEST(ratings_from_games_saved_at_once_are_those_of_the_ledger_in_order),
        SHARED_TEST(strikes_and_rerating_run_beside_games),
        SHARED_TEST(a_job_that_was_committed_is_not_run_again),
        SHARED_TEST(a_job_that_was_not_committed_is_run_again),
        SHARED_TEST(a_transaction_that_was_given_up_cannot_commit_later),
        SHARED_TEST(a_frozen_server_loses_its_locks),
        SHARED_TEST(while_it_is_away_reads_fail_and_games_wait_in_order),
        SHARED_TEST(jobs_past_the_limit_are_refused_and_so_are_those_held_at_a_stop),
        SHARED_TEST(a_stop_saves_what_was_held_if_the_database_is_back),
    };
    if (getenv(RECORDS_DATABASE))
        return cmocka_run_group_tests(tests, NULL, NULL);
    puts("Skipped: these need a PostgreSQL URL in " RECORDS_DATABASE ".");
    return 0;
}
