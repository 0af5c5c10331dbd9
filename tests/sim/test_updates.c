/* What racers are told of one another, how soon, and in how many writes. */
#include "tests/check.h"
#include "tests/sim/invariants.h"

enum { PACE = 100, RACERS = 8, STEPS = 50 };

static SettingsPatch long_race(uint32_t players) {
    return (SettingsPatch){
        .maze = {.width = some(30), .height = some(30), .seed = "updates"},
        .players = some(players),
        .step_ms = some(PACE),
    };
}

static uint32_t steps_to_go(const Actor *watcher, const Actor *racer) {
    const Race *race = &watcher->client.race;
    return race->to_exit[race->cells[racer->client.race.you]];
}

/* The longest that the watcher's picture of the runner stayed as it was. */
static Millis longest_silence(Actor *watcher, Actor *runner, Millis duration) {
    World *world = watcher->world;
    Millis longest = 0, changed_at = world->now;
    uint32_t shown = steps_to_go(watcher, runner);
    for (Millis end = world->now + duration; world->now < end; world_run(world, 1)) {
        longest = world->now - changed_at > longest ? world->now - changed_at : longest;
        changed_at = steps_to_go(watcher, runner) == shown ? changed_at : world->now;
        shown = steps_to_go(watcher, runner);
    }
    return longest;
}

TEST(a_racer_at_full_pace_is_written_to_once_a_step) {
    World *world = world_new("writes");
    Actor *host = world_host(world, "optimal", 0, long_race(RACERS));
    for (Millis i = 1; i < RACERS; i++)
        world_guest(host, "optimal", 12 * i);
    WORLD_RUN_UNTIL(world, host->client.race.confirmed_seq == 5);
    uint32_t before = host->wire->writes, pings = host->client.ping_id;
    WORLD_RUN_UNTIL(world, host->client.race.confirmed_seq == 5 + STEPS);
    assert_int_equal(host->wire->writes - before, STEPS);
    assert_true(host->client.ping_id >= pings + 2);
    world_free(world);
}

TEST(a_racer_who_stops_goes_on_hearing_of_the_others) {
    for (Millis round_trip = 0; round_trip < PACE; round_trip += 10) {
        World *world = world_new("stop");
        Actor *stopper = world_host(world, "optimal", round_trip, long_race(2));
        Actor *runner = world_guest(stopper, "optimal", 30);
        WORLD_RUN_UNTIL(world, stopper->client.race.confirmed_seq == 5);
        stopper->client.config.step_source.next = NULL;
        assert_in_range(longest_silence(stopper, runner, 1000), PACE, PACE * 5 / 4);
        world_free(world);
    }
}

TEST(a_patient_racer_is_left_alone_for_as_long_as_it_said) {
    World *world = world_new("patient");
    Actor *runner = world_host(world, "optimal", 0, long_race(2));
    Actor *patient = world_add(world, "optimal", 0);
    patient->client.config.update_delay_ms = some(700);
    WORLD_RUN_UNTIL(world, client_room(&runner->client) && patient->client.status == CLIENT_ONLINE);
    actor_send(patient, (Message){MSG_JOIN, .join = {client_room(&runner->client)->code}});
    actor_send(patient, (Message){MSG_READY, .ready = {true}});
    WORLD_RUN_UNTIL(world, patient->client.race.confirmed_seq == 5);
    patient->client.config.step_source.next = NULL;
    assert_in_range(longest_silence(patient, runner, 1000), 690, 700);
    assert_int_equal(longest_silence(patient, runner, 1000), PACE);
    world_free(world);
}

TEST(an_idle_client_leaves_the_pinging_to_the_server) {
    World *world = world_new("idle");
    Actor *idler = world_add(world, NULL, 20);
    WORLD_RUN_UNTIL(world, idler->client.ping_ms.set);
    uint32_t before = idler->wire->writes;
    world_run(world, 5 * 31000 + 500);
    assert_int_equal(idler->wire->writes - before, 5);
    assert_int_equal(idler->client.ping_id, 1);
    assert_int_equal(idler->client.status, CLIENT_ONLINE);
    world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_racer_at_full_pace_is_written_to_once_a_step),
        cmocka_unit_test(a_racer_who_stops_goes_on_hearing_of_the_others),
        cmocka_unit_test(a_patient_racer_is_left_alone_for_as_long_as_it_said),
        cmocka_unit_test(an_idle_client_leaves_the_pinging_to_the_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
