/* What depends on time, to the millisecond: fair finishes, and the deadline of every wait. */
#include "tests/check.h"
#include "tests/sim/invariants.h"

enum { PACE = 80, ALLOWANCE = 400, MINUTE = 60000 };

static SettingsPatch fixed_maze(uint32_t players) {
    return (SettingsPatch){
        .maze = {.width = some(12), .height = some(12), .seed = "timing"},
        .players = some(players),
    };
}

static const Result *result_of(Actor *actor) {
    WORLD_RUN_UNTIL(actor->world, client_results(&actor->client));
    return &client_results(&actor->client)->racers[actor->client.race.you];
}

static uint32_t over_par(Actor *actor) {
    const Result *result = result_of(actor);
    assert_int_equal(result->status, RACER_FINISHED);
    return result->time_ms.value - client_results(&actor->client)->par_ms;
}

static void run_to_step(Actor *actor, uint32_t step) {
    WORLD_RUN_UNTIL(actor->world, actor->client.race.predicted.stamp >= step * PACE);
}

static Phase phase_of(const Actor *actor) {
    return client_room(&actor->client)->phase;
}

TEST(ping_within_the_allowance_changes_nothing) {
    static const char *const STRATEGIES[] = {"optimal", "explorer", "wall-follower"};
    for (uint32_t run = 0; run < 2 * COUNT_OF(STRATEGIES); run++) {
        bool fog = run % 2;
        World *world = world_new("ping");
        SettingsPatch settings = fixed_maze(2);
        settings.fog = some(fog ? rules_fair_fog(PACE) : 0);
        Actor *near = world_host(world, STRATEGIES[run / 2], 0, settings);
        Actor *far = world_guest(near, STRATEGIES[run / 2], fog ? FAIR_PING_MS : ALLOWANCE - 10);
        assert_int_equal(over_par(far), over_par(near));
        assert_int_equal(result_of(far)->place.value, 1);
        world_free(world);
    }
}

TEST(in_the_offered_fog_a_racer_at_200_ms_never_waits) {
    static const uint32_t PACES[] = {10, 20, 33, 80, 100, 200, 450};
    for (size_t i = 0; i < COUNT_OF(PACES); i++) {
        World *world = world_new("fog");
        SettingsPatch settings = fixed_maze(1);
        settings.step_ms = some(PACES[i]);
        settings.fog = some(rules_fair_fog(PACES[i]));
        Actor *actor = world_host(world, "wall-follower", FAIR_PING_MS, settings);
        const Race *race = &actor->client.race;
        WORLD_RUN_UNTIL(world, race->active);
        for (; race_is_running(race); world_run(world, 1))
            assert_true(maze_is_seen(&race->maze, race->predicted.cell));
        assert_int_equal(result_of(actor)->time_ms.value, result_of(actor)->steps * PACES[i]);
        world_free(world);
    }
}

TEST(only_the_ping_beyond_the_allowance_counts) {
    static const uint32_t ALLOWANCES[] = {0, ALLOWANCE};
    for (size_t i = 0; i < COUNT_OF(ALLOWANCES); i++) {
        World *world = world_new("slow");
        SettingsPatch settings = fixed_maze(1);
        settings.lag_allowance_ms = some(ALLOWANCES[i]);
        assert_int_equal(over_par(world_host(world, "optimal", 600, settings)),
                         600 - ALLOWANCES[i]);
        world_free(world);
    }
}

TEST(a_stall_or_a_cut_on_the_way_costs_nothing) {
    World *world = world_new("stall");
    Actor *stalled = world_host(world, "optimal", 100, fixed_maze(2));
    Actor *cut = world_guest(stalled, "optimal", 100);
    run_to_step(stalled, 3);
    actor_stall(stalled, 1200);
    actor_cut(cut);
    assert_int_equal(over_par(stalled), 0);
    assert_int_equal(over_par(cut), 0);
    assert_int_equal(ledger_tally(world->ledger)->resumed_races, 1);
    world_free(world);
}

TEST(a_place_is_final_only_when_nobody_can_take_it) {
    World *world = world_new("final");
    Actor *near = world_host(world, "optimal", 0, fixed_maze(3));
    Actor *far = world_guest(near, "optimal", ALLOWANCE);
    world_guest(near, NULL, 0);
    const Race *race = &near->client.race;
    WORLD_RUN_UNTIL(world, race->standings[0].status == RACER_FINISHED);
    assert_false(race->standings[0].final);
    WORLD_RUN_UNTIL(world, race->standings[0].final);
    assert_int_equal(race->standings[far->client.race.you].place.value, 1);
    /* It must be saved first, and saves are at least 250 ms apart. */
    assert_in_range(race_clock(race, near->client.now) - race->go.go.par_ms.value, ALLOWANCE,
                    ALLOWANCE + 252);
    world_free(world);
}

TEST(a_refused_step_is_corrected_and_the_racer_goes_on) {
    World *world = world_new("refused");
    Actor *actor = world_host(world, "optimal", 100, fixed_maze(1));
    actor->cheats = true;
    run_to_step(actor, 2);
    actor->client.race.began_at -= 300; /* Its clock jumps ahead. */
    actor->wakes_at = 0;
    assert_true(over_par(actor) > 0);
    assert_true(ledger_tally(world->ledger)->refusals > 0);
    world_free(world);
}

TEST(a_silent_racer_is_away_then_out_and_the_race_ends) {
    World *world = world_new("ghost");
    Actor *present = world_host(world, "optimal", 0, fixed_maze(2));
    Actor *ghost = world_guest(present, "optimal", 0);
    run_to_step(ghost, 3);
    Millis silent_at = world->now;
    actor_vanish(ghost);
    WORLD_RUN_UNTIL(world, client_room(&present->client)->seats[1].away);
    assert_in_range(world->now - silent_at, 7900, 8100);
    assert_int_equal(result_of(present)->place.value, 1);
    assert_in_range(world->now - silent_at, 7900 + MINUTE, 8100 + MINUTE);
    assert_int_equal(client_results(&present->client)->racers[1].status, RACER_LEFT);
    world_free(world);
}

TEST(a_client_keeps_trying_for_the_whole_grace) {
    World *world = world_new("outage");
    Actor *returns = world_host(world, "optimal", 20, fixed_maze(2));
    Actor *stays_away = world_guest(returns, "optimal", 20);
    run_to_step(returns, 3);
    returns->unreachable = stays_away->unreachable = true;
    actor_cut(returns);
    actor_cut(stays_away);
    world_run(world, MINUTE - 3000);
    returns->unreachable = false;
    assert_int_equal(result_of(returns)->status, RACER_FINISHED);
    WORLD_RUN_UNTIL(world, stays_away->client.status == CLIENT_CLOSED);
    assert_mentions(stays_away->client.failure.text, "could not reconnect");
    world_free(world);
}

TEST(every_phase_of_a_room_ends) {
    World *world = world_new("phases");
    SettingsPatch settings = fixed_maze(1);
    settings.time_limit_s = some(5);
    world->job_duration = (Millis)2 * MINUTE;
    Actor *idler = world_host(world, NULL, 0, settings);
    WORLD_RUN_UNTIL(world, idler->last_reason[0]);
    assert_string_equal(idler->last_reason, "no_maze");

    WORLD_RUN_UNTIL(world, !world->job);
    assert_int_equal(phase_of(idler), PHASE_LOBBY); /* The late maze starts nothing. */
    world->job_duration = 0;
    actor_send(idler, (Message){MSG_START});
    assert_int_equal(result_of(idler)->status, RACER_TIMED_OUT);
    world_run(world, 10 * MINUTE + 10);
    assert_int_equal(phase_of(idler), PHASE_LOBBY);
    world_run(world, (Millis)60 * MINUTE);
    assert_string_equal(idler->last_reason, "idle");
    assert_int_equal(server_counts(world->server).rooms, 0);
    assert_int_equal(idler->client.status, CLIENT_ONLINE);
    world_free(world);
}

TEST(a_connection_that_never_says_hello_is_closed) {
    World *world = world_new("mute");
    Wire *wire = &world->wires[0];
    *wire = (Wire){.silent = true, .peer = server_connect(world->server, 0, &LOOPBACK, world->now)};
    world_run(world, 9999);
    assert_true(wire->peer);
    world_run(world, 1);
    assert_false(wire->peer);
    world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ping_within_the_allowance_changes_nothing),
        cmocka_unit_test(in_the_offered_fog_a_racer_at_200_ms_never_waits),
        cmocka_unit_test(only_the_ping_beyond_the_allowance_counts),
        cmocka_unit_test(a_stall_or_a_cut_on_the_way_costs_nothing),
        cmocka_unit_test(a_place_is_final_only_when_nobody_can_take_it),
        cmocka_unit_test(a_refused_step_is_corrected_and_the_racer_goes_on),
        cmocka_unit_test(a_silent_racer_is_away_then_out_and_the_race_ends),
        cmocka_unit_test(a_client_keeps_trying_for_the_whole_grace),
        cmocka_unit_test(every_phase_of_a_room_ends),
        cmocka_unit_test(a_connection_that_never_says_hello_is_closed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
