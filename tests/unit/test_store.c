/* The store's jobs, one case at a time: failures, the daily maze, trials and lists. */
#include <sqlite3.h>
#include <stdio.h>

#include "tests/check.h"
#include "tests/unit/records.h"

#define STORE_TEST(name) cmocka_unit_test_setup_teardown(name, open_store, close_store)

static Store *store;

static int open_store(void **state __attribute__((unused))) {
    store = records_open(1 << 20);
    records_add_players(store, 3);
    return 0;
}

static int close_store(void **state __attribute__((unused))) {
    records_audit(store);
    store_close(store);
    return 0;
}

static StoreJob *trial(uint32_t number, AccountId account, uint32_t time_ms) {
    return records_game(number, records_board(MODE_SOLO), &(Part){account, time_ms}, 1);
}

/* Returns the first racer's rank, or 0. */
static uint32_t save(StoreJob *job) {
    assert_int_equal(records_run(store, job)->refusal, ERROR_NONE);
    uint32_t rank = job->game.racers[0].rank.value;
    store_job_free(job);
    return rank;
}

TEST(a_failing_job_does_not_spoil_those_that_share_its_commit) {
    /* Late in the save, so that there is something to take back. */
    sql_run(&store->sql,
            SQLITE("CREATE TEMP TRIGGER fault BEFORE INSERT ON trials WHEN new.player = 2"
                   " BEGIN SELECT raise(ABORT, 'a fault'); END")
                POSTGRES("ALTER TABLE trials ADD CHECK (player != 2)"),
            "");
    StoreQueue waiting = {0}, done = {0};
    for (uint32_t player = 1; player <= 3; player++)
        store_queue_add(&waiting, trial(player, player, 1000 * player));
    store_work(store, &waiting, &done);
    while (store_is_shared(store) && waiting.first)
        store_work(store, &waiting, &done);
    assert_null(waiting.first);
    for (uint32_t player = 1; player <= 3; player++) {
        StoreJob *job = store_queue_take(&done);
        assert_int_equal(job->refusal, player == 2 ? ERROR_STORE_FAILED : ERROR_NONE);
        assert_int_equal(records_have_run(store, records_run_id(player).text), player != 2);
        assert_true(player != 3 || job->game.racers[0].rank.value == 2);
        store_job_free(job);
    }
}

TEST(a_full_disk_is_named_and_the_store_recovers) {
    if (store_is_shared(store))
        skip();
    sql_script(&store->sql, "PRAGMA max_page_count = 1");
    StoreJob *job = trial(0, 1, 1000);
    for (uint32_t number = 1; number < 1000 && !records_run(store, job)->refusal; number++) {
        store_job_free(job);
        job = trial(number, 1, 1000);
    }
    assert_mentions(job->problem.text, "disk is full");
    assert_false(records_have_run(store, job->game.replay.run));
    sql_script(&store->sql, "PRAGMA max_page_count = 100000");
    assert_int_equal(save(job), 1);
}

static Leaderboard daily_board(Date date) {
    Leaderboard board;
    Problem problem;
    assert_true(leaderboard_choose(&board, &(BoardOptions){.day = "today"}, date, &problem));
    return board;
}

static void begin_daily(uint32_t number, AccountId account) {
    StoreJob *job = store_job_new(STORE_NOTE_DAILY_ATTEMPT, SOME_DAY);
    job->daily_attempt = (DailyAttempt){account, pool_text(&job->pool, date_day(SOME_DAY).text),
                                        pool_text(&job->pool, records_run_id(number).text)};
    store_job_free(records_run(store, job));
}

static uint32_t finish_daily(uint32_t number, AccountId account, Date day) {
    StoreJob *job = records_game(number, daily_board(day), &(Part){account, 5000}, 1);
    job->game.secret_until = date_next_midnight(day);
    return save(job);
}

TEST(only_the_daily_attempt_that_began_first_is_ranked) {
    begin_daily(1, 1);
    begin_daily(2, 1);
    assert_int_equal(finish_daily(2, 1, SOME_DAY), 0);
    assert_int_equal(finish_daily(1, 1, SOME_DAY), 1);
}

TEST(a_daily_attempt_whose_start_was_not_noted_is_still_the_first) {
    assert_int_equal(finish_daily(1, 1, SOME_DAY), 1);
    begin_daily(2, 1);
    assert_int_equal(finish_daily(2, 1, SOME_DAY), 0);
}

TEST(a_daily_maze_and_its_replays_are_kept_back_until_the_day_ends) {
    for (uint32_t days_ago = 0; days_ago < 2; days_ago++) {
        Date day = SOME_DAY - days_ago * SECONDS_IN_A_DAY;
        finish_daily(days_ago, 1, day);
        Token run = records_run_id(days_ago);
        StoreJob *board = records_ask(store, STORE_READ_BOARD, (Query){.board = daily_board(day)});
        StoreJob *replay = records_ask(store, STORE_READ_REPLAY, (Query){.run = run.text});
        StoreJob *history = records_ask(store, STORE_READ_HISTORY, (Query){.asker = 1});
        assert_int_equal(board->reply.board.maze != NULL, days_ago);
        assert_int_equal(replay->refusal == ERROR_NONE, days_ago);
        assert_int_equal(history->reply.history.rows[0].maze != NULL, days_ago);
        store_job_free(board);
        store_job_free(replay);
        store_job_free(history);
    }
}

TEST(best_segments_come_from_any_attempt_and_splits_from_the_best) {
    const Splits attempts[] = {{{100, 300, 600}, 3}, {{90}, 1}, {{150, 250, 700}, 3}};
    for (uint32_t i = 0; i < COUNT_OF(attempts); i++) {
        StoreJob *job = trial(i, 1, attempts[i].ms[2]);
        job->game.splits = attempts[i];
        assert_int_equal(records_run(store, job)->game.racers[0].personal_best, i == 0);
        store_job_free(job);
    }
    save(trial(9, 2, 500));
    StoreJob *job = records_ask(store, STORE_READ_TARGETS,
                                (Query){1, .board = records_board(MODE_SOLO), .round = some(1)});
    const Targets *targets = &job->reply.targets;
    const SplitRecord expected[] = {{100, 90}, {300, 100}, {600, 300}};
    assert_int_equal(targets->attempts, 3);
    assert_int_equal(targets->splits_count, 3);
    assert_memory_equal(targets->splits, expected, sizeof expected);
    assert_int_equal(targets->ghosts_count, 2);
    assert_int_equal(targets->ghosts[0].time_ms, 600);
    assert_int_equal(targets->ghosts[1].time_ms, 500);
    store_job_free(job);
}

TEST(a_private_game_is_in_nobody_elses_view_of_a_history) {
    StoreJob *hidden = trial(1, 1, 1000);
    hidden->game.is_private = true;
    save(hidden);
    for (int bests = 0; bests < 2; bests++)
        for (AccountId asker = 0; asker <= 2; asker++) {
            StoreJob *job =
                records_ask(store, STORE_READ_HISTORY, (Query){asker, "p1", .bests = bests});
            assert_int_equal(job->reply.history.total, asker == 1);
            assert_int_equal(job->reply.history.rows_count, asker == 1);
            store_job_free(job);
        }
}

TEST(the_list_of_boards_has_each_once_though_one_game_made_two) {
    enum { GAMES = ROWS_PER_PAGE / 2 + 2 };
    for (uint32_t number = 0; number < GAMES; number++) {
        Leaderboard board = records_board(MODE_RACE);
        board.step_ms = number;
        /* One game of one board, so that a page ends between a game's two. */
        save(records_game(number, board, (Part[]){{1, 900}, {2, 900, true}},
                          number + 1 < GAMES ? 2 : 1));
    }
    bool seen[GAMES][2] = {0};
    uint32_t count = 0;
    for (bool more = true; more;) {
        StoreJob *job = records_ask(store, STORE_LIST_BOARDS, (Query){.offset = count});
        const BoardList *list = &job->reply.boards;
        for (uint32_t i = 0; i < list->boards_count; i++, count++) {
            const BoardOptions *board = &list->boards[i].board;
            assert_false(seen[board->step_ms.value][board->bots]);
            seen[board->step_ms.value][board->bots] = true;
        }
        more = list->more;
        store_job_free(job);
    }
    assert_int_equal(count, 2 * GAMES - 1);
}

/* SQLite's own count of its work since the last call. */
static int64_t steps_taken(void) {
    int64_t steps = 0;
    for (sqlite3_stmt *rows = NULL; (rows = sqlite3_next_stmt(store->sql.handle, rows));)
        steps += sqlite3_stmt_status(rows, SQLITE_STMTSTATUS_VM_STEP, true);
    return steps;
}

TEST(no_page_of_a_long_tie_on_a_daily_board_is_found_by_a_scan) {
    enum { PLAYERS = 600 };
    records_add_players(store, PLAYERS);
    for (uint32_t player = 1; player <= PLAYERS; player++) {
        finish_daily(player, player, SOME_DAY);
        /* As if other games had been played meanwhile. */
        sql_number(&store->sql,
                   SQLITE("UPDATE sqlite_sequence SET seq = ? WHERE name = 'games'")
                       POSTGRES("SELECT setval(pg_get_serial_sequence('games', 'id'), ?)"),
                   "u", player * 200);
    }
    for (uint32_t offset = 0; offset < PLAYERS; offset += 7) {
        char name[16];
        snprintf(name, sizeof name, "p%u", offset + 1);
        if (!store_is_shared(store))
            steps_taken();
        Query query = {PLAYERS / 2, .board = daily_board(SOME_DAY), .offset = offset, .limit = 1};
        StoreJob *job = records_ask(store, STORE_READ_BOARD, query);
        assert_int_equal(job->reply.board.total, PLAYERS);
        assert_string_equal(job->reply.board.rows[0].name, name);
        if (!store_is_shared(store))
            assert_in_range(steps_taken(), 1, PLAYERS * 3 / 2);
        store_job_free(job);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORE_TEST(a_failing_job_does_not_spoil_those_that_share_its_commit),
        STORE_TEST(a_full_disk_is_named_and_the_store_recovers),
        STORE_TEST(only_the_daily_attempt_that_began_first_is_ranked),
        STORE_TEST(a_daily_attempt_whose_start_was_not_noted_is_still_the_first),
        STORE_TEST(a_daily_maze_and_its_replays_are_kept_back_until_the_day_ends),
        STORE_TEST(best_segments_come_from_any_attempt_and_splits_from_the_best),
        STORE_TEST(a_private_game_is_in_nobody_elses_view_of_a_history),
        STORE_TEST(the_list_of_boards_has_each_once_though_one_game_made_two),
        STORE_TEST(no_page_of_a_long_tie_on_a_daily_board_is_found_by_a_scan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
