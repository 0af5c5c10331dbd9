#include "tests/sim/store_invariants.h"

#include <stdlib.h>

#include "tests/check.h"
#include "tests/sim/event_invariants.h"
#include "tests/sim/invariants.h"
#include "tests/unit/records.h"

bool find_stored_replay(World *world, const char *run, Replay *replay) {
    Sql *sql = &world->disk.store->sql;
    Rows rows = sql_query(sql,
                          "SELECT file FROM games JOIN replays ON game = id WHERE run = ?"
                          " UNION ALL SELECT replay FROM event_facts WHERE run = ?",
                          "ss", run, run);
    if (!sql_next(sql, rows))
        return false;
    Blob file = row_borrow_blob(rows, 0);
    Problem problem;
    assert_true(replay_decode(file.bytes, file.length, replay, &problem));
    sql_done(rows);
    return true;
}

/* Pair with replay_free. */
static Replay stored_replay(World *world, const char *run) {
    Replay replay;
    if (!find_stored_replay(world, run, &replay)) {
        fail_msg("the run %s is not in the store", run);
        abort();
    }
    return replay;
}

static void verify_stored_replay(World *world, const char *run) {
    Replay replay = stored_replay(world, run);
    Game game;
    Problem problem;
    if (!replay_verify(&replay, NULL, &game, &problem))
        fail_msg("a saved replay does not verify: %s", problem.text);
    ledger_tally(world->ledger)->replays++;
    game_free(&game);
    replay_free(&replay);
}

void check_store_job(World *world, const StoreJob *job) {
    Tally *tally = ledger_tally(world->ledger);
    tally->store_failures += job->refusal == ERROR_STORE_FAILED;
    if (job->kind == STORE_SAVE_EVENT && job->refusal)
        event_checker_excuse_waiting_games(world, job->event.stored.id);
    for (uint32_t i = 0; job->kind == STORE_SAVE_EVENT && i < job->event.fact_count; i++)
        if (job->event.facts[i].run && !job->refusal)
            verify_stored_replay(world, job->event.facts[i].run);
    if (job->kind == STORE_SAVE_GAME && job->refusal)
        ledger_excuse_run(world->ledger, job->game.replay.run);
    if (job->kind != STORE_SAVE_GAME || job->refusal)
        return;
    verify_stored_replay(world, job->game.replay.run);
    Sql *sql = &world->disk.store->sql;
    assert_int_equal(sql_number(sql, "SELECT total(games) FROM ratings", ""),
                     sql_number(sql, "SELECT count(*) FROM rating_ledger", ""));
    tally->dailies += job->game.board.kind == BOARD_DAILY;
}

void check_nothing_counts_twice(World *world) {
    static const char *const REPEATS[] = {
        "SELECT count(run) - count(DISTINCT run) FROM event_facts",
        ("SELECT count(*) - count(DISTINCT player || board_key) FROM runs"
         " WHERE ranked AND instr(board_key, ' daily ')"),
        ("SELECT count(*) FROM trials t"
         " WHERE attempts > (SELECT count(*) FROM runs WHERE player = t.player)"),
        "SELECT count(game) - count(DISTINCT game) FROM sets",
    };
    Sql *sql = &world->disk.store->sql;
    for (size_t i = 0; i < COUNT_OF(REPEATS); i++)
        if (sql_number(sql, REPEATS[i], "") != 0 || sql_failed(sql))
            fail_msg("a game counts twice: %s", REPEATS[i]);
}

static void check_rating(World *world, const char *run, const Result *shown) {
    assert_int_equal(
        sql_number(&world->disk.store->sql,
                   "SELECT count(*) FROM rating_ledger JOIN players ON players.id = player"
                   " WHERE run = ? AND name = ? AND before = ? AND after = ?",
                   "ssuu", run, shown->badge.name, shown->rating->before,
                   shown->rating->shown.rating),
        1);
    ledger_tally(world->ledger)->rating_changes++;
}

static void check_saved(World *world, const Results *results) {
    Replay replay = stored_replay(world, results->run);
    assert_int_equal(replay.ranked, results->ranked);
    assert_int_equal(replay.players_count, results->racers_count);
    if (results->maze)
        assert_string_equal(replay.maze, results->maze);
    for (uint32_t i = 0; i < results->racers_count; i++) {
        const Result *shown = &results->racers[i];
        const ReplayPlayer *kept = &replay.players[i];
        assert_string_equal(kept->name, shown->badge.name);
        assert_int_equal(kept->guest, shown->guest.value);
        assert_int_equal(kept->status, shown->status);
        assert_int_equal(kept->place.value, shown->place.value);
        assert_int_equal(kept->time_ms.value, shown->time_ms.value);
        assert_int_equal(kept->steps, shown->steps);
        assert_false(shown->rank.set && (kept->guest || !replay.ranked || !kept->time_ms.set));
        ledger_tally(world->ledger)->ranks += shown->rank.set;
        if (shown->rating)
            check_rating(world, results->run, shown);
    }
    replay_free(&replay);
}

typedef struct {
    World *world;
    Wire *wire;
} Outlet;

/* Pings are numbered, and wait their turn behind a held message, so a loss or a swap shows. */
static bool check_message(void *context, const uint8_t *bytes, size_t size) {
    const Outlet *outlet = context;
    Message message;
    Problem problem;
    assert_int_equal(delta_decode(&outlet->wire->deltas, bytes, size, &message, &problem), DECODED);
    ledger_tally(outlet->world->ledger)->deltas += message_is_of_type(bytes, size, MSG_DELTA);
    Buffer whole = {0};
    message_encode(&message, &whole);
    event_checker_check_secrecy(outlet->world, whole.bytes, whole.length);
    for (size_t i = 0; i < whole.length; i++)
        outlet->world->told = outlet->world->told * 31 + whole.bytes[i];
    buffer_free(&whole);
    if (message.type == MSG_PONG)
        assert_int_equal(message.ping.id, ++outlet->wire->last_pong);
    if (message.type == MSG_RESULTS) {
        const Results *results = &message.results;
        assert_true((results->run == NULL) != (results->unsaved == NULL));
        if (results->run)
            check_saved(outlet->world, results);
        else if (results->unsaved)
            ledger_tally(outlet->world->ledger)->too_slow += !!strstr(results->unsaved, "slow");
    }
    message_free(&message);
    return true;
}

/* What the deltas have built is what the server would have sent whole. */
static void check_deltas(World *world, const Wire *wire) {
    Peer *peer = slots_get(&world->server->peers.all, wire->peer);
    for (size_t i = 0; i < DELTA_TYPES; i++) {
        const SharedMessage *whole = peer->deltas.last[i];
        if (whole) {
            assert_int_equal(wire->deltas.last[i].length, whole->length);
            assert_memory_equal(wire->deltas.last[i].bytes, whole->bytes, whole->length);
        }
    }
    if (world->has_no_deltas) {
        peer->takes_deltas = false;
        delta_writer_free(&peer->deltas);
    }
}

void check_output(World *world, Wire *wire, const uint8_t *bytes, size_t length) {
    Reader reader = {0};
    reader_feed(&reader, bytes, length, REPLY_MAX_BYTES, check_message, &(Outlet){world, wire});
    assert_int_equal(reader.unfinished.length, 0);
    reader_reset(&reader);
    check_deltas(world, wire);
}

void check_held_messages(World *world) {
    size_t cursor = 0;
    for (const Peer *peer; (peer = slots_next(&world->server->peers.all, &cursor));) {
        if (peer->held.length == 0 || peer->closing)
            continue;
        const Seat *seat = peer->player ? peer->player->seat : NULL;
        bool released = deadline_is_set(&peer->retry);
        assert_true(released || peer->awaits_store || (seat && awaits_save(seat->room)));
        ledger_tally(world->ledger)->holds += released;
    }
}
