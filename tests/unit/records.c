#include "tests/unit/records.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/store/postgres/postgres.h"
#include "tests/check.h"

static Token schema;

Store *records_open_again(uint64_t keep_bytes) {
    Problem problem;
    Buffer url = {0};
    const char *database = getenv(RECORDS_DATABASE);
    if (database)
        buffer_printf(&url, "%s&options=-csearch_path%%3Dtest%s", database, schema.text);
    StoreConfig config = {keep_bytes};
    Store *store = database ? store_connect(buffer_text(&url), &config, &problem)
                            : store_open(":memory:", &config, &problem);
    buffer_free(&url);
    if (!store)
        fail_msg("%s", problem.text);
    return store;
}

Store *records_open(uint64_t keep_bytes) {
    Sql sql = {0};
    Problem problem;
    char command[128];
    schema = token_secret();
    snprintf(command, sizeof command, "CREATE SCHEMA test%s", schema.text);
    if (getenv(RECORDS_DATABASE) && postgres_open(&sql, getenv(RECORDS_DATABASE), NULL, &problem))
        sql_script(&sql, command);
    sql_close(&sql);
    return records_open_again(keep_bytes);
}

int64_t records_loose_bytes(Store *store) {
    return sql_number(&store->sql,
                      SQLITE("SELECT loose_bytes FROM server")
                          POSTGRES("SELECT CAST(sum(bytes) AS bigint) FROM loose_bytes"),
                      "");
}

StoreJob *records_run(Store *store, StoreJob *job) {
    StoreQueue waiting = {0}, done = {0};
    store_queue_add(&waiting, job);
    store_work(store, &waiting, &done);
    assert_ptr_equal(done.first, job);
    return job;
}

void records_add_players(Store *store, uint32_t count) {
    static const uint8_t KEY_HASH[DIGEST_BYTES];
    for (uint32_t number = 1; number <= count; number++) {
        char name[16];
        snprintf(name, sizeof name, "p%u", number);
        StoreJob *job = store_job_new(STORE_SIGN_IN, SOME_DAY);
        job->sign_in = (SignIn){name, name, KEY_HASH, .may_claim = true};
        assert_int_equal(records_run(store, job)->sign_in.account, number);
        store_job_free(job);
    }
}

Leaderboard records_board(ModeId mode) {
    return (Leaderboard){&MODES[mode], BOARD_SET_SEED, "maze", .step_ms = 80};
}

Token records_run_id(uint32_t number) {
    uint8_t bytes[TOKEN_BYTES] = {0};
    memcpy(bytes, &number, sizeof number);
    return token_from_bytes(bytes);
}

static ReplayPlayer outcome_of(Part part, const Part *parts, uint32_t count) {
    ReplayPlayer player = {"racer", part.bot, !part.account, RACER_FORFEITED};
    if (part.time_ms) {
        player.status = RACER_FINISHED;
        player.time_ms = some(part.time_ms);
        player.place = some(1);
        for (uint32_t i = 0; i < count; i++)
            player.place.value += parts[i].time_ms && parts[i].time_ms < part.time_ms;
    }
    return player;
}

StoreJob *records_game(uint32_t number, Leaderboard board, const Part *parts, uint32_t count) {
    StoreJob *job = store_job_new(STORE_SAVE_GAME, SOME_DAY);
    ReplayPlayer *players = POOL_ARRAY(&job->pool, count, ReplayPlayer);
    SavedRacer *racers = POOL_ARRAY(&job->pool, count, SavedRacer);
    for (uint32_t i = 0; i < count; i++) {
        players[i] = outcome_of(parts[i], parts, count);
        racers[i].account = parts[i].account;
    }
    Replay replay = {
        .run = pool_text(&job->pool, records_run_id(number).text),
        .date = SOME_DAY,
        .mode = board.mode->name,
        .ranked = true,
        .maze = "maze",
        .maze_hash = pool_array(&job->pool, DIGEST_BYTES, 1),
        .maze_hash_count = DIGEST_BYTES,
        .players = players,
        .players_count = count,
    };
    job->game = (SavedGame){replay, board, racers, {{parts[0].time_ms}, parts[0].time_ms > 0}};
    return job;
}

StoreJob *records_ask(Store *store, StoreJobKind kind, Query query) {
    StoreJob *job = store_job_new(kind, SOME_DAY + SECONDS_IN_A_DAY / 2);
    job->query = query;
    job->query.limit = query.limit ? query.limit : ROWS_PER_PAGE;
    return records_run(store, job);
}

bool records_have_run(Store *store, const char *run) {
    return sql_number(&store->sql, "SELECT 1 FROM games JOIN replays ON game = id WHERE run = ?",
                      "s", run) != 0;
}

void records_audit(Store *store) {
    static const char *const MISMATCHES[] = {
        ("SELECT count(*) FROM games LEFT JOIN (SELECT game, count(*) AS n FROM"
         " (SELECT game FROM bests UNION ALL SELECT game FROM average_runs"
         " UNION ALL SELECT game FROM runs WHERE kept) pins GROUP BY game) counted"
         " ON game = id WHERE pins != coalesce(n, 0)"),
        ("SELECT count(*) FROM boards"
         " WHERE entries != (SELECT count(*) FROM bests WHERE board = id)"),
        ("SELECT count(*) FROM tallies t WHERE entries != (SELECT count(*) FROM bests"
         " WHERE board = t.board AND time_ms >= bucket << shift AND time_ms < (bucket + 1) << "
         "shift)"),
        "SELECT coalesce(sum(entries), 0) != 3 * (SELECT count(*) FROM bests) FROM tallies",
        ("SELECT count(*) FROM (SELECT * FROM ties EXCEPT"
         " SELECT board, time_ms, game >> 12, count(*) FROM bests GROUP BY 1, 2, 3) wrong"),
        "SELECT coalesce(sum(entries), 0) != (SELECT count(*) FROM bests) FROM ties",
        "SELECT (SELECT count(*) FROM games) != (SELECT count(*) FROM replays)",
        ("SELECT count(*) FROM (SELECT game FROM bests UNION SELECT game FROM runs UNION"
         " SELECT best_game FROM trials WHERE best_game NOTNULL EXCEPT SELECT game FROM replays) "
         "missing"),
    };
    assert_int_equal(
        records_loose_bytes(store),
        sql_number(&store->sql, "SELECT CAST(sum(bytes) AS bigint) FROM games WHERE pins = 0", ""));
    for (size_t i = 0; i < COUNT_OF(MISMATCHES); i++)
        if (sql_number(&store->sql, MISMATCHES[i], "") != 0 || sql_failed(&store->sql))
            fail_msg("the store does not add up: %s", MISMATCHES[i]);
}
