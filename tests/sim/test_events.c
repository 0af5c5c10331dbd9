/* Single moments of an event that decide whether it is fair. */
#include "server/core/events/event_room.h"
#include "tests/check.h"
#include "tests/sim/hosting.h"

static void invite(Actor *admin, const RosterEntry *names, uint32_t count, uint32_t open_s) {
    EventPlan plan = short_event(admin->world);
    plan.closes.value = plan.opens + open_s;
    plan.has_roster = plan.invitations = true;
    actor_ask(admin, (Message){MSG_EVENT_ROSTER, .roster = {0, names, count}});
    event_create(admin, plan);
}

TEST(a_name_invited_to_two_events_is_not_freed_by_the_close_of_the_first) {
    static const RosterEntry NAMES[] = {{"Ann"}, {"Bob"}};
    World *world = world_new("invitations");
    Actor *admin = world_admin(world);
    invite(admin, NAMES, 2, 2);
    invite(admin, NAMES, 1, 60);
    world_run(world, 3000);
    sign_in(world, NULL, "Bob", "a stranger's");
    Actor *stranger = world_add(world, NULL, 0);
    actor_name(stranger, "Ann", "a stranger's");
    WORLD_RUN_UNTIL(world, stranger->client.status != CLIENT_CONNECTING);
    assert_mentions(stranger->client.failure.text, "invited");
    world_free(world);
}

static void play(Actor *actor, const Token *event) {
    actor_send(actor, (Message){MSG_EVENT_PLAY, .event_request = {event->text}});
}

TEST(steps_from_an_abandoned_attempt_do_not_reach_the_next) {
    World *world = world_new("retry");
    EventPlan plan = short_event(world);
    plan.attempts = 2;
    plan.settings = (SettingsPatch){.step_ms = some(10), .countdown_s = some(0)};
    Token id = event_create(world_admin(world), plan);
    Actor *ann = sign_in(world, "optimal", "Ann", "hers");
    play(ann, &id);
    WORLD_RUN_UNTIL(world, ann->client.race.predicted.stamp > 0);
    play(ann, &id);
    play(ann, &id); /* The key was pressed twice. */
    WORLD_RUN_UNTIL(world, client_results(&ann->client));
    assert_int_equal(world->server->events.stored[0]->event.game_count, 2);
    assert_int_equal(client_own_result(&ann->client)->time_ms.value,
                     client_results(&ann->client)->par_ms);
    assert_null(ann->answer.arena);
    world_free(world);
}

TEST(the_review_shows_no_wrong_turn_of_a_maze_that_can_be_played_again) {
    for (int same = 0; same <= 1; same++) {
        World *world = world_new("review");
        EventPlan plan = short_event(world);
        plan.same_maze = same;
        plan.settings =
            (SettingsPatch){.maze = {.preset = "normal"}, .step_ms = some(10), .fog = some(3)};
        Token id = event_create(world_admin(world), plan);
        Actor *ann = sign_in(world, "wall-follower", "Ann", "hers");
        play(ann, &id);
        WORLD_RUN_UNTIL(world, client_results(&ann->client));
        const Review *review = trial_run_review(&ann->client.trial);
        assert_non_null(review);
        assert_true(review->wrong_turns > 0);
        assert_int_equal(review->worst_count == 0, same);
        world_free(world);
    }
}

TEST(a_spectator_who_comes_or_returns_mid_race_is_the_whole_delay_behind) {
    enum { DELAY_MS = 2000 };
    World *world = world_new("delay");
    EventPlan plan = short_event(world);
    plan.format = EVENT_HEATS;
    plan.heats = (const Date[]){plan.opens + 2};
    plan.points = (const uint32_t[]){1};
    plan.heats_count = plan.points_count = 1;
    plan.check_in_s = 2;
    plan.spectator_delay_s = some(DELAY_MS / 1000);
    plan.settings.time_limit_s = some(20);
    Token id = event_create(world_admin(world), plan);
    Actor *ann = sign_in(world, "wall-follower", "Ann", "hers"),
          *fan = sign_in(world, NULL, "Fan", NULL);
    play(ann, &id);
    WORLD_RUN_UNTIL(world, ann->client.race.active);
    actor_send(fan, (Message){MSG_EVENT_WATCH, .event_request = {id.text}});
    world_run(world, DELAY_MS / 2);
    actor_cut(fan);
    world_run(world, DELAY_MS);
    assert_true(client_room(&fan->client) && !fan->client.race.active);
    WORLD_RUN_UNTIL(world, client_results(&ann->client));
    Millis ended = world->now;
    WORLD_RUN_UNTIL(world, client_results(&fan->client));
    assert_in_range(world->now - ended, DELAY_MS - 1, DELAY_MS + 1);
    world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_invited_to_two_events_is_not_freed_by_the_close_of_the_first),
        cmocka_unit_test(steps_from_an_abandoned_attempt_do_not_reach_the_next),
        cmocka_unit_test(the_review_shows_no_wrong_turn_of_a_maze_that_can_be_played_again),
        cmocka_unit_test(a_spectator_who_comes_or_returns_mid_race_is_the_whole_delay_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
