/* After any strikes and restores, a store must be like one that never saw the struck runs. */
#include <stdio.h>

#include "base/random.h"
#include "tests/check.h"
#include "tests/unit/records.h"

enum { PLAYERS = 6, GAMES = 700, RACERS = 3 };

typedef struct {
    Part parts[RACERS];
    bool is_struck[RACERS];
} Race;

static void save(Store *store, uint32_t number, ModeId mode, const Part *parts, uint32_t count) {
    StoreJob *job = records_game(number, records_board(mode), parts, count);
    job->game.replay.date += number * SECONDS_IN_A_DAY; /* clear of the limit on meetings */
    job->game.is_rated = mode == MODE_RACE && count > 1;
    assert_int_equal(records_run(store, job)->refusal, ERROR_NONE);
    store_job_free(job);
}

/* `run` is 0 for all of the player's. Returns whether the ratings need more work. */
static bool decide(Store *store, Decision decision, uint32_t run, AccountId player) {
    char name[16];
    Token id = records_run_id(run);
    snprintf(name, sizeof name, "p%d", (int)player);
    StoreJob *job = store_job_new(STORE_JUDGE_RUNS, SOME_DAY);
    job->moderation =
        (Moderation){{"host", true, "here", "judge"}, decision, run ? id.text : NULL, name, name};
    if (records_run(store, job)->refusal)
        fail_msg("%s", job->problem.text);
    bool has_more = job->moderation.is_rerating;
    store_job_free(job);
    records_audit(store);
    return has_more;
}

static void finish_rerating(Store *store) {
    StoreJob *job = store_job_new(STORE_RERATE, SOME_DAY);
    while (records_run(store, job)->moderation.is_rerating)
        continue;
    store_job_free(job);
}

static void assert_same(Store *one, Store *other, const char *query) {
    Rows left = sql_query(&one->sql, query, ""), right = sql_query(&other->sql, query, "");
    uint32_t count = 0;
    for (; sql_next(&one->sql, left); count++) {
        assert_true(sql_next(&other->sql, right));
        assert_string_equal(row_borrow_text(left, 0), row_borrow_text(right, 0));
    }
    assert_false(sql_next(&other->sql, right));
    assert_true(count > 0);
}

static void assert_like_one_without_the_struck(Store *store, const Race *races) {
    Store *clean = records_open(INT64_MAX);
    records_add_players(clean, PLAYERS);
    for (uint32_t game = 0; game < GAMES; game++) {
        Part parts[RACERS];
        uint32_t count = 0;
        for (uint32_t i = 0; i < RACERS; i++)
            if (!races[game].is_struck[i])
                parts[count++] = races[game].parts[i];
        if (count > 0)
            save(clean, game + 1, MODE_RACE, parts, count);
    }
    assert_same(
        store, clean,
        "SELECT player || ' ' || CAST(mu * 1e12 AS bigint) || ' ' || CAST(sigma * 1e12 AS bigint)"
        " || ' ' || games FROM ratings ORDER BY player");
    assert_same(store, clean,
                "SELECT run || ' ' || player || ' ' || before || ' ' || after FROM rating_ledger"
                " WHERE counts ORDER BY id");
    assert_same(store, clean,
                "SELECT player || ' ' || time_ms || ' ' || run FROM bests JOIN games ON id = game"
                " ORDER BY player");
    store_close(clean);
}

static void mark_player(Race *races, AccountId player, bool is_struck) {
    for (Race *race = races; race < races + GAMES; race++)
        for (uint32_t i = 0; i < RACERS; i++)
            race->is_struck[i] = race->parts[i].account == player ? is_struck : race->is_struck[i];
}

TEST(boards_and_ratings_are_as_if_the_struck_runs_had_never_been) {
    static Race races[GAMES];
    Random random;
    random_open(&random, "strikes", "test");
    Store *store = records_open(INT64_MAX);
    records_add_players(store, PLAYERS);
    for (uint32_t game = 0; game < GAMES; game++) {
        uint32_t first = random_below(&random, PLAYERS);
        for (uint32_t i = 0; i < RACERS; i++)
            races[game].parts[i] =
                (Part){1 + (first + i) % PLAYERS, 1000 + RACERS * random_below(&random, 500) + i};
        /* The last game is saved while the ratings are being worked out again. */
        if (game + 1 == GAMES)
            assert_true(decide(store, DECISION_STRIKE, 1, races[0].parts[0].account));
        save(store, game + 1, MODE_RACE, races[game].parts, RACERS);
    }
    races[0].is_struck[0] = true;
    finish_rerating(store);
    assert_like_one_without_the_struck(store, races);

    AccountId cheat = races[0].parts[0].account, other = races[0].parts[1].account;
    decide(store, DECISION_STRIKE, 0, cheat);
    decide(store, DECISION_STRIKE, 0, other);
    mark_player(races, cheat, true);
    mark_player(races, other, true);
    finish_rerating(store);
    assert_like_one_without_the_struck(store, races);

    decide(store, DECISION_RESTORE, 0, cheat);
    mark_player(races, cheat, false);
    races[0].is_struck[0] = true; /* It was struck by itself. */
    finish_rerating(store);
    assert_like_one_without_the_struck(store, races);
    store_close(store);
    random_close(&random);
}

static int64_t best_of_pair(Store *store, AccountId partner) {
    return sql_number(&store->sql, "SELECT time_ms FROM bests WHERE player = 1 AND partner = ?",
                      "i", partner);
}

TEST(a_pairs_row_needs_both_of_its_runs) {
    Store *store = records_open(INT64_MAX);
    records_add_players(store, 3);
    save(store, 1, MODE_COOP, (Part[]){{1, 900}, {2, 900}}, 2);
    save(store, 2, MODE_COOP, (Part[]){{2, 500}, {1, 500}}, 2);
    save(store, 3, MODE_COOP, (Part[]){{1, 700}, {3, 700}}, 2);
    decide(store, DECISION_STRIKE, 2, 2);
    assert_int_equal(best_of_pair(store, 2), 900);
    decide(store, DECISION_STRIKE, 0, 1);
    assert_int_equal(sql_number(&store->sql, "SELECT count(*) FROM bests", ""), 0);
    decide(store, DECISION_RESTORE, 0, 1);
    assert_int_equal(best_of_pair(store, 2), 900);
    assert_int_equal(best_of_pair(store, 3), 700);
    decide(store, DECISION_RESTORE, 2, 2);
    assert_int_equal(best_of_pair(store, 2), 500);
    store_close(store);
}

TEST(a_struck_run_outlasts_the_retention_limit_though_the_next_best_does_not) {
    Store *store = records_open(0);
    records_add_players(store, 2);
    save(store, 1, MODE_SOLO, (Part[]){{1, 900}}, 1);
    save(store, 2, MODE_SOLO, (Part[]){{1, 500}}, 1);
    decide(store, DECISION_STRIKE, 2, 1);
    assert_int_equal(best_of_pair(store, 0), 0);
    save(store, 3, MODE_SOLO, (Part[]){{2, 700}}, 1);
    decide(store, DECISION_RESTORE, 2, 1);
    assert_int_equal(best_of_pair(store, 0), 500);
    store_close(store);
}

TEST(a_rated_race_in_which_all_give_up_does_not_count) {
    Store *store = records_open(INT64_MAX);
    records_add_players(store, 2);
    save(store, 1, MODE_RACE, (Part[]){{1}, {2}}, 2);
    assert_int_equal(sql_number(&store->sql, "SELECT count(*) FROM ratings", ""), 0);
    save(store, 2, MODE_RACE, (Part[]){{1, 500}, {2, 500}}, 2);
    assert_int_equal(sql_number(&store->sql, "SELECT count(*) FROM ratings", ""), 2);
    store_close(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boards_and_ratings_are_as_if_the_struck_runs_had_never_been),
        cmocka_unit_test(a_pairs_row_needs_both_of_its_runs),
        cmocka_unit_test(a_struck_run_outlasts_the_retention_limit_though_the_next_best_does_not),
        cmocka_unit_test(a_rated_race_in_which_all_give_up_does_not_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
