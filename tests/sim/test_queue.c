/* The rated queue, and what a rated race does to ratings. */
#include "server/core/state.h"
#include "tests/check.h"
#include "tests/sim/invariants.h"
#include "tests/unit/records.h"

static const Message QUEUE = {MSG_QUEUE}, LEAVE = {MSG_LEAVE};

static Actor *arrive(World *world, const char *name, const char *strategy, bool is_bot) {
    Actor *actor = world_add(world, strategy, 20);
    actor->client.config.bot = is_bot;
    actor_name(actor, name, name);
    WORLD_RUN_UNTIL(world, actor->client.status == CLIENT_ONLINE);
    return actor;
}

static Actor *enter(World *world, const char *name, const char *strategy) {
    Actor *actor = arrive(world, name, strategy, false);
    actor_send(actor, QUEUE);
    return actor;
}

static bool is_in(const Actor *actor, Phase phase) {
    const RoomInfo *room = client_room(&actor->client);
    return room && room->rated.value && room->phase == phase;
}

static void await_phase(Actor *actor, Phase phase) {
    WORLD_RUN_UNTIL(actor->world, is_in(actor, phase));
    world_run(actor->world, 20);
}

static const Result *result_of(Actor *watcher, const char *name) {
    await_phase(watcher, PHASE_RESULTS);
    const Result *result = client_results(&watcher->client)->racers;
    while (strcmp(result->badge.name, name) != 0)
        result++;
    return result;
}

static int change_of(Actor *watcher, const char *name) {
    const RatingChange *change = result_of(watcher, name)->rating;
    assert_non_null(change);
    return (int)change->shown.rating - (int)change->before;
}

static void race_again(Actor *one, Actor *other) {
    actor_send(one, QUEUE);
    actor_send(other, QUEUE);
    await_phase(one, PHASE_RACING);
    await_phase(one, PHASE_RESULTS);
}

TEST(two_race_within_ten_seconds_however_far_apart_until_the_days_limit) {
    World *world = world_new("two");
    world_run(world, 60000); /* past midnight */
    Actor *ann = arrive(world, "Ann", "optimal", false),
          *bob = arrive(world, "Bob", "explorer", false);
    for (uint32_t game = 1; game <= 10; game++) {
        Millis asked_at = world->now;
        race_again(ann, bob);
        assert_in_range(world->now - asked_at - client_results(&ann->client)->elapsed_ms.value,
                        8000, 9000);
        assert_true(change_of(ann, "Ann") > 0);
        const ShownRating *shown = &result_of(ann, "Bob")->rating->shown;
        assert_true(shown->games == game && shown->provisional == (game < 5));
    }
    race_again(ann, bob);
    assert_null(result_of(ann, "Ann")->rating);
    assert_mentions(client_results(&ann->client)->why_unrated, "10 times");

    enter(world, "Cy", "explorer");
    race_again(ann, bob);
    assert_int_equal(result_of(ann, "Ann")->rating->shown.games, 11);
    world_free(world);
}

TEST(nine_make_a_race_of_eight_and_bots_race_only_bots) {
    World *world = world_new("nine");
    Actor *bots[] = {arrive(world, "R1", "optimal", true), arrive(world, "R2", "explorer", true)};
    for (size_t i = 0; i < COUNT_OF(bots); i++)
        actor_send(bots[i], QUEUE);
    Actor *first = enter(world, "A", "explorer"), *last = NULL;
    for (char name[] = "B"; name[0] <= 'I'; name[0]++)
        last = enter(world, name, "explorer");
    await_phase(first, PHASE_RACING);
    assert_int_equal(client_room(&first->client)->seats_count, 8);
    assert_int_equal(client_room(&first->client)->host, 0);
    assert_true(change_of(bots[0], "R1") > 0);
    assert_int_equal(client_results(&bots[0]->client)->racers_count, 2);
    assert_null(client_room(&last->client));
    world_free(world);
}

TEST(leaving_after_go_is_last_place_even_behind_a_time_out) {
    World *world = world_new("leave");
    Actor *ann = enter(world, "Ann", "optimal"), *bob = enter(world, "Bob", "optimal");
    enter(world, "Idle", NULL);
    await_phase(bob, PHASE_RACING);
    actor_send(bob, LEAVE);
    assert_true(change_of(ann, "Ann") > change_of(ann, "Idle"));
    assert_true(change_of(ann, "Idle") > change_of(ann, "Bob"));
    assert_true(change_of(ann, "Bob") < 0);
    world_free(world);
}

TEST(leaving_before_go_costs_a_wait_and_the_other_keeps_their_place) {
    World *world = world_new("dodge");
    Actor *ann = enter(world, "Ann", "optimal"), *bob = enter(world, "Bob", "explorer");
    await_phase(bob, PHASE_COUNTDOWN);
    Millis left_at = world->now;
    actor_cut(bob);
    actor_vanish(bob);
    bob = enter(world, "Bob", "explorer");
    await_phase(bob, PHASE_COUNTDOWN);
    assert_in_range(world->now - left_at, 34000, 36000);
    assert_int_equal(result_of(ann, "Bob")->rating->shown.games, 1);
    world_free(world);
}

TEST(a_time_trial_gives_way_to_the_race_but_another_game_ends_the_wait) {
    World *world = world_new("trial");
    Actor *ann = enter(world, "Ann", NULL), *cy = enter(world, "Cy", NULL);
    actor_send(ann, (Message){MSG_CREATE, .settings = {.mode = "solo"}});
    actor_send(ann, (Message){MSG_START});
    actor_send(cy, (Message){MSG_CREATE, .settings = {.daily = some(true)}});
    WORLD_RUN_UNTIL(world, race_is_running(&ann->client.race));
    assert_string_equal(actor_ask(cy, QUEUE)->error.code, "in_room");

    enter(world, "Bob", "optimal");
    await_phase(ann, PHASE_COUNTDOWN);
    assert_int_equal(client_room(&ann->client)->seats_count, 2);
    assert_int_equal(sql_number(&world->disk.store->sql, "SELECT count(*) FROM runs", ""), 0);
    world_free(world);
}

TEST(only_a_claimed_name_enters_and_only_once) {
    World *world = world_new("once");
    Actor *guest = world_add(world, NULL, 0);
    assert_string_equal(actor_ask(guest, QUEUE)->error.code, "guest");
    Actor *old = enter(world, "Ann", NULL), *ann = enter(world, "Ann", NULL);
    Actor *bob = enter(world, "Bob", NULL);
    actor_send(bob, (Message){MSG_UNQUEUE});
    world_run(world, 20000);
    assert_null(client_room(&ann->client));

    actor_send(bob, QUEUE);
    await_phase(ann, PHASE_COUNTDOWN);
    assert_null(client_room(&old->client));
    Message join = {MSG_JOIN, .join = {client_room(&ann->client)->code}};
    assert_string_equal(actor_ask(old, join)->error.code, "rated_room");
    assert_string_equal(actor_ask(ann, (Message){MSG_CANCEL})->error.code, "not_host");
    world_free(world);
}

TEST(entering_again_and_again_leaves_the_disk_free_for_saves) {
    World *world = world_new("again");
    Actor *ann = arrive(world, "Ann", NULL, false);
    world->disk.ready_at = world->now + 20000;
    for (int i = 0; i < 20; i++) {
        actor_send(ann, QUEUE);
        actor_send(ann, (Message){MSG_UNQUEUE});
        world_run(world, 300);
    }
    assert_int_equal(world->server->runtime.store_jobs_out, 1);
    actor_send(ann, QUEUE);
    world_run(world, 20000);
    enter(world, "Bob", NULL);
    await_phase(ann, PHASE_COUNTDOWN);
    world_free(world);
}

TEST(a_person_never_returns_to_the_bots_queue) {
    World *world = world_new("kinds");
    Actor *ann = enter(world, "Ann", NULL), *bob = enter(world, "Bob", NULL);
    await_phase(bob, PHASE_COUNTDOWN);
    Actor *her_bot = arrive(world, "Ann", NULL, true), *robot = arrive(world, "Robot", NULL, true);
    actor_send(her_bot, QUEUE);
    actor_send(her_bot, (Message){MSG_UNQUEUE});
    actor_send(robot, QUEUE);
    actor_send(bob, LEAVE);
    world_run(world, 15000);
    assert_null(client_room(&ann->client));
    world_free(world);
}

TEST(dropping_the_connection_is_no_better_than_giving_up) {
    World *world = world_new("drop");
    Actor *ann = enter(world, "Ann", "optimal"), *bob = enter(world, "Bob", NULL);
    Actor *cy = enter(world, "Cy", NULL);
    await_phase(bob, PHASE_RACING);
    actor_send(bob, (Message){MSG_FORFEIT});
    actor_cut(cy);
    actor_vanish(cy);
    assert_int_equal(change_of(ann, "Cy"), change_of(ann, "Bob"));
    world_free(world);
}

TEST(two_who_have_lost_ten_times_each_cannot_lose_again_together) {
    World *world = world_new("farm");
    world_run(world, 60000); /* past midnight */
    Actor *ann = arrive(world, "Ann", "optimal", false);
    Actor *bob = arrive(world, "Bob", "optimal", false),
          *cy = arrive(world, "Cy", "optimal", false);
    for (int game = 0; game < 20; game++)
        race_again(ann, game < 10 ? bob : cy);
    actor_send(cy, QUEUE);
    race_again(ann, bob);
    assert_int_equal(client_results(&ann->client)->racers_count, 3);
    assert_null(result_of(ann, "Ann")->rating);
    world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_race_within_ten_seconds_however_far_apart_until_the_days_limit),
        cmocka_unit_test(nine_make_a_race_of_eight_and_bots_race_only_bots),
        cmocka_unit_test(leaving_after_go_is_last_place_even_behind_a_time_out),
        cmocka_unit_test(leaving_before_go_costs_a_wait_and_the_other_keeps_their_place),
        cmocka_unit_test(a_time_trial_gives_way_to_the_race_but_another_game_ends_the_wait),
        cmocka_unit_test(only_a_claimed_name_enters_and_only_once),
        cmocka_unit_test(entering_again_and_again_leaves_the_disk_free_for_saves),
        cmocka_unit_test(a_person_never_returns_to_the_bots_queue),
        cmocka_unit_test(dropping_the_connection_is_no_better_than_giving_up),
        cmocka_unit_test(two_who_have_lost_ten_times_each_cannot_lose_again_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
