/* Quick races: who waits for whom, and the ghosts and bots that step in. */
#include "server/core/state.h"
#include "tests/check.h"
#include "tests/sim/invariants.h"

static const Message QUICK = {MSG_QUICK, .quick = {{true, true}}};

static Actor *person(World *world, const char *name, const char *strategy) {
    Actor *actor = world_add(world, strategy, 20);
    actor->client.config.bot = false;
    actor_name(actor, name, name);
    WORLD_RUN_UNTIL(world, actor->client.status == CLIENT_ONLINE);
    return actor;
}

static void await_go(Actor *actor) {
    WORLD_RUN_UNTIL(actor->world, race_is_running(&actor->client.race));
}

static const Results *await_results(Actor *actor) {
    await_go(actor);
    WORLD_RUN_UNTIL(actor->world, client_results(&actor->client));
    return client_results(&actor->client);
}

static void leave(Actor *actor) {
    actor_send(actor, (Message){MSG_LEAVE});
    WORLD_RUN_UNTIL(actor->world, !client_room(&actor->client));
}

/* Returns the time. */
static uint32_t run_trial(Actor *actor, SettingsPatch settings) {
    settings.mode = "solo";
    actor_send(actor, (Message){MSG_CREATE, .settings = settings});
    actor_send(actor, (Message){MSG_START});
    uint32_t time_ms = await_results(actor)->racers[0].time_ms.value;
    leave(actor);
    return time_ms;
}

static uint32_t count_ghosts(const Results *results) {
    uint32_t ghosts = 0;
    assert_int_equal(results->racers_count, 4);
    for (uint32_t i = 1; i < results->racers_count; i++) {
        assert_true(results->racers[i].badge.bot);
        ghosts += results->racers[i].badge.ghost.value;
    }
    return ghosts;
}

static uint32_t ghosts_for(Actor *actor) {
    actor_send(actor, QUICK);
    uint32_t ghosts = count_ghosts(await_results(actor));
    leave(actor);
    return ghosts;
}

TEST(on_an_empty_server_bots_step_in_and_nobody_waits_for_them) {
    World *world = world_new("empty");
    Actor *ann = person(world, "Ann", "explorer");
    Millis asked_at = world->now;
    actor_send(ann, QUICK);
    await_go(ann);
    assert_in_range(world->now - asked_at, 8000, 8500);

    Millis began_at = world->now;
    const Results *results = await_results(ann);
    assert_int_equal(count_ghosts(results), 0);
    assert_in_range(world->now - began_at, 0, results->racers[0].time_ms.value + 100);
    assert_true(results->racers[1].time_ms.value > results->racers[0].time_ms.value + 1000);
    assert_true(results->ranked && results->racers[0].rank.set);
    assert_null(results->racers[0].rating);
    world_free(world);
}

TEST(a_stuck_disk_delays_the_bots_by_a_second) {
    World *world = world_new("stuck");
    Actor *ann = person(world, "Ann", "explorer");
    actor_send(ann, QUICK);
    world->disk.ready_at = world->now + 20000;
    world_run(world, 9500);
    assert_true(race_is_running(&ann->client.race));
    world_free(world);
}

TEST(a_client_that_does_not_ask_waits_for_a_person) {
    World *world = world_new("plain");
    Actor *ann = person(world, "Ann", "explorer"), *bob = person(world, "Bob", "explorer");
    actor_send(ann, (Message){MSG_QUICK});
    world_run(world, 60000);
    assert_int_equal(client_room(&ann->client)->round, 0);
    actor_send(bob, QUICK);
    assert_int_equal(await_results(ann)->racers_count, 2);
    world_free(world);
}

TEST(a_ghost_runs_its_stored_time_once_and_earns_no_row) {
    World *world = world_new("ghost");
    Actor *ann = person(world, "Ann", "explorer"), *bob = person(world, "Bob", "explorer");
    uint32_t time_ms = run_trial(ann, (SettingsPatch){0});
    actor_send(bob, QUICK);
    const Results *results = await_results(bob);
    assert_int_equal(count_ghosts(results), 1);
    assert_string_equal(results->racers[1].badge.name, "Ann");
    assert_int_equal(results->racers[1].time_ms.value, time_ms);
    assert_false(results->ranked || results->racers[0].rank.set);
    assert_mentions(results->why_unranked, "public");
    leave(bob);

    assert_int_equal(ghosts_for(person(world, "Cy", "explorer")), 2);
    assert_int_equal(ghosts_for(bob), 0);
    world_free(world);
}

TEST(a_maze_that_was_seen_and_left_does_not_come_again) {
    World *world = world_new("seen");
    run_trial(person(world, "Ann", "explorer"), (SettingsPatch){0});
    Actor *bob = person(world, "Bob", "explorer");
    actor_send(bob, QUICK);
    await_go(bob);
    assert_true(race_badge(&bob->client.race, 1)->ghost.value);
    leave(bob);
    assert_int_equal(ghosts_for(bob), 0);
    world_free(world);
}

TEST(private_locked_daily_and_bots_runs_are_never_ghosts) {
    World *world = world_new("secret");
    Actor *ann = person(world, "Ann", "explorer"), *bot = world_add(world, "explorer", 0);
    actor_name(bot, "Robot", "Robot");
    run_trial(ann, (SettingsPatch){.is_private = some(true)});
    run_trial(ann, (SettingsPatch){.password = "secret"});
    run_trial(ann, (SettingsPatch){.daily = some(true)});
    run_trial(ann, (SettingsPatch){.fog = some(8)});
    run_trial(bot, (SettingsPatch){0});
    assert_int_equal(ghosts_for(person(world, "Bob", "explorer")), 0);
    world_free(world);
}

TEST(rivals_are_near_the_players_level) {
    World *world = world_new("level");
    Actor *slow = person(world, "Slow", "explorer"), *fast = person(world, "Fast", "optimal");
    slow->planner.profile = profile_of_level(LEVEL_EASY);
    assert_true(run_trial(slow, (SettingsPatch){0}) > 2 * run_trial(fast, (SettingsPatch){0}));
    actor_send(fast, QUICK);
    const Results *results = await_results(fast);
    assert_int_equal(count_ghosts(results), 0);
    assert_string_equal(results->racers[1].badge.name, "Champ");
    world_free(world);
}

TEST(someone_who_comes_before_go_takes_the_rivals_place) {
    World *world = world_new("before");
    Actor *ann = person(world, "Ann", "explorer"), *bob = person(world, "Bob", "explorer");
    actor_send(ann, QUICK);
    world_run(world, 6000);
    assert_int_equal(client_room(&ann->client)->seats_count, 4);
    actor_send(bob, QUICK);
    assert_int_equal(await_results(ann)->racers_count, 2);
    world_free(world);
}

TEST(someone_who_comes_after_go_is_in_the_next_race) {
    World *world = world_new("after");
    Actor *ann = person(world, "Ann", "explorer"), *bob = person(world, "Bob", "explorer");
    actor_send(ann, QUICK);
    await_go(ann);
    actor_send(bob, QUICK);
    assert_int_equal(await_results(ann)->racers_count, 4);
    actor_send(ann, (Message){MSG_READY, .ready = {true}});
    assert_int_equal(await_results(bob)->racers_count, 2);
    world_free(world);
}

TEST(nobody_waits_long_for_someone_who_has_walked_away) {
    static const char *const STRATEGIES[] = {NULL /* in the race */, "optimal" /* after it */};
    for (size_t i = 0; i < COUNT_OF(STRATEGIES); i++) {
        World *world = world_new("away");
        Actor *ann = person(world, "Ann", STRATEGIES[i]), *bob = person(world, "Bob", "explorer");
        actor_send(ann, QUICK);
        await_go(ann);
        Millis asked_at = world->now;
        actor_send(bob, QUICK);
        await_go(bob);
        assert_in_range(world->now - asked_at, 0, 29000);
        assert_string_equal(bob->last_reason, "moved");
        world_free(world);
    }
}

TEST(a_host_adds_and_removes_the_servers_bots) {
    World *world = world_new("bots");
    Actor *ann = person(world, "Ann", "optimal");
    actor_send(ann, (Message){MSG_CREATE, .settings = {.first_to = some(2), .fog = some(5)}});
    static const char *const STRATEGIES[] = {"optimal", "wall-follower", "explorer", "explorer"};
    for (size_t i = 0; i < COUNT_OF(STRATEGIES); i++)
        actor_send(ann, (Message){MSG_ADD_BOT, .add_bot = {STRATEGIES[i], "easy"}});
    assert_mentions(actor_ask(ann, (Message){MSG_ADD_BOT, .add_bot = {"psychic"}})->error.message,
                    "wall-follower");
    const RoomInfo *room = client_room(&ann->client);
    assert_string_equal(room->seats[4].badge.name, "Rookie 2");
    actor_send(ann, (Message){MSG_KICK, .kick = {room->seats[1].badge.player}});
    actor_send(ann, (Message){MSG_READY, .ready = {true}});

    /* The match goes on by itself, and the bots' points add up. */
    uint32_t points = await_results(ann)->racers[3].points;
    const Results *results = await_results(ann);
    assert_int_equal(count_ghosts(results), 0);
    assert_true(points > 0 && results->racers[3].score == points + results->racers[3].points);

    MazeOptions huge = {.width = some(256), .height = some(256)};
    actor_send(ann, (Message){MSG_CONFIGURE, .settings = {.maze = huge}});
    for (int i = 0; i < 5; i++)
        actor_send(ann, (Message){MSG_ADD_BOT});
    assert_mentions(actor_ask(ann, (Message){MSG_ADD_BOT})->error.message, "at most 8 bots");
    actor_send(ann, (Message){MSG_CONFIGURE, .settings = {.mode = "solo"}});
    assert_mentions(actor_ask(ann, (Message){MSG_ADD_BOT})->error.message, "only the mode race");
    assert_int_equal(client_room(&ann->client)->seats_count, 1);
    world_free(world);
}

TEST(a_ghost_keeps_the_time_that_its_lag_cost) {
    World *world = world_new("lag");
    Actor *ann = person(world, "Ann", "optimal"), *bob = person(world, "Bob", "explorer");
    actor_send(ann, (Message){MSG_CREATE, .settings = {.mode = "solo"}});
    actor_send(ann, (Message){MSG_START});
    await_go(ann);
    actor_stall(ann, 6000);
    uint32_t time_ms = await_results(ann)->racers[0].time_ms.value;
    assert_true(time_ms > 5000);
    actor_send(bob, QUICK);
    assert_int_equal(await_results(bob)->racers[1].time_ms.value, time_ms);
    world_free(world);
}

TEST(a_room_searches_for_ghosts_once_at_a_time) {
    World *world = world_new("toggle");
    Actor *ann = person(world, "Ann", "optimal");
    actor_send(ann, QUICK);
    await_results(ann);
    world->disk.ready_at = world->now + 20000;
    for (int i = 0; i < 20; i++) {
        actor_send(ann, (Message){MSG_READY, .ready = {i % 2 == 0}});
        world_run(world, 100);
    }
    assert_int_equal(world->server->runtime.store_jobs_out, 2); /* The other saves the room. */
    world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_an_empty_server_bots_step_in_and_nobody_waits_for_them),
        cmocka_unit_test(a_stuck_disk_delays_the_bots_by_a_second),
        cmocka_unit_test(a_client_that_does_not_ask_waits_for_a_person),
        cmocka_unit_test(a_ghost_runs_its_stored_time_once_and_earns_no_row),
        cmocka_unit_test(a_maze_that_was_seen_and_left_does_not_come_again),
        cmocka_unit_test(private_locked_daily_and_bots_runs_are_never_ghosts),
        cmocka_unit_test(rivals_are_near_the_players_level),
        cmocka_unit_test(someone_who_comes_before_go_takes_the_rivals_place),
        cmocka_unit_test(someone_who_comes_after_go_is_in_the_next_race),
        cmocka_unit_test(nobody_waits_long_for_someone_who_has_walked_away),
        cmocka_unit_test(a_host_adds_and_removes_the_servers_bots),
        cmocka_unit_test(a_ghost_keeps_the_time_that_its_lag_cost),
        cmocka_unit_test(a_room_searches_for_ghosts_once_at_a_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
