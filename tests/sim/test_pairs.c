/* Co-op between the real bots, and between the navigator bot and a careless person. */
#include <stdio.h>

#include "tests/check.h"
#include "tests/sim/invariants.h"

enum { MINUTE = 60000 };

typedef struct {
    World *world;
    Actor *explorer, *navigator;
} Pair;

/* With no strategy, the explorer is a person whom the test plays. */
static Pair start_pair(uint32_t seed, SettingsPatch settings, const char *explorer,
                       Millis round_trip) {
    char text[12];
    snprintf(text, sizeof text, "%u", seed);
    Pair pair = {world_new(text)};
    settings.mode = "coop";
    settings.role = "explorer";
    pair.explorer = world_host(pair.world, explorer, round_trip, settings);
    pair.navigator = world_guest(pair.explorer, "optimal", round_trip);
    WORLD_RUN_UNTIL(pair.world, coop_game_scene(&pair.explorer->client.coop));
    return pair;
}

static const Results *finish(Pair pair) {
    WORLD_RUN_UNTIL(pair.world, client_results(&pair.explorer->client));
    assert_int_equal(client_own_result(&pair.explorer->client)->status, RACER_FINISHED);
    return client_results(&pair.explorer->client);
}

TEST(two_bots_take_the_shortest_way_at_any_pace_and_ping) {
    static const uint32_t PACES[] = {10, 80};
    for (uint32_t seed = 0; seed < 44; seed++) {
        SettingsPatch settings = {
            .maze = {.algorithm = GENERATORS[seed % GENERATOR_COUNT].name,
                     .width = some(seed % 4 ? 8 : 30),
                     .height = some(seed % 4 ? 8 : 20),
                     .loops = some(seed % 3 * 20)},
            .step_ms = some(PACES[seed % 2]),
        };
        Pair pair = start_pair(seed, settings, "optimal", seed % 3 * 100);
        const Results *results = finish(pair);
        assert_int_equal(results->racers[EXPLORER].steps * PACES[seed % 2], results->par_ms);
        assert_false(results->was_paused.value);
        assert_int_equal(ledger_tally(pair.world->ledger)->errors, 0); /* none for too much chat */
        assert_true(seed % 4 == 0 || results->racers[EXPLORER].time_ms.value < MINUTE / 2);
        world_free(pair.world);
    }
}

TEST(two_bots_carry_on_after_cuts_and_the_pauses_do_not_count) {
    for (uint32_t seed = 0; seed < 12; seed++) {
        Pair pair = start_pair(seed, (SettingsPatch){0}, "optimal", 40);
        for (int cut = 0; cut < 3; cut++) {
            Actor *victim = random_coin(&pair.world->random) ? pair.explorer : pair.navigator;
            world_run(pair.world, 300 + random_below(&pair.world->random, 900));
            victim->unreachable = true;
            actor_cut(victim);
            world_run(pair.world, MINUTE / 2);
            victim->unreachable = false;
            WORLD_RUN_UNTIL(pair.world, victim->client.status == CLIENT_ONLINE);
        }
        const Results *results = finish(pair);
        assert_true(results->was_paused.value);
        assert_true(results->racers[EXPLORER].time_ms.value - results->penalty_ms.value <
                    MINUTE / 2);
        world_free(pair.world);
    }
}

static void say_whereabouts(Actor *person) {
    Buffer line = {0};
    phrase_location(coop_game_scene(&person->client.coop), &line);
    actor_send(person, (Message){MSG_SAY, .say = {buffer_text(&line)}});
    buffer_free(&line);
}

/* Follows the last orders, but one step in ten goes any way at all. Says where they are only when
 * a step fails, when the orders run out, and now and then. */
static void play_carelessly(Pair pair) {
    Actor *person = pair.explorer;
    CoopGame *coop = &person->client.coop;
    Random *random = &pair.world->random;
    Orders orders = {0};
    for (size_t done = 0, acts = 0; !coop->over; acts++) {
        assert_true(acts < 1500);
        world_run(pair.world, 600);
        if (person->last_heard[0]) {
            done = 0;
            if (!phrase_find_orders(person->last_heard, &orders))
                orders.count = 0;
            person->last_heard[0] = '\0';
        }
        if (done == orders.count || random_below(random, 12) == 0) {
            say_whereabouts(person);
            continue;
        }
        Direction way = orders.directions[done++];
        bool errs = random_below(random, 10) == 0;
        coop_game_order(coop, errs ? (Direction)(1U << random_below(random, 4)) : way,
                        pair.world->now + person->clock_offset);
        person->wakes_at = 0;
        world_run(pair.world, 200);
        if (scene_is_setback(coop_game_scene(coop)))
            say_whereabouts(person);
    }
}

TEST(the_navigator_bot_brings_a_careless_person_home) {
    uint32_t astray = 0;
    for (uint32_t seed = 0; seed < 20; seed++) {
        Pair pair =
            start_pair(seed, (SettingsPatch){.show_explorer = some(seed % 5 == 0)}, NULL, 40);
        play_carelessly(pair);
        const Results *results = finish(pair);
        astray += results->racers[EXPLORER].steps * 80 > results->par_ms;
        world_free(pair.world);
    }
    assert_true(astray > 15);
}

static void tell(Actor *person, const char *text) {
    actor_send(person, (Message){MSG_SAY, .say = {text}});
    world_run(person->world, 1000);
}

TEST(a_navigator_bot_with_no_flares_tries_each_exit_and_the_lever) {
    Pair pair = start_pair(1, (SettingsPatch){0}, NULL, 40);
    for (int flare = 0; flare < FLARES; flare++)
        actor_send(pair.navigator, (Message){MSG_FLARE});
    world_run(pair.world, 2 * FLARE_MS);

    Sides asked = 0;
    Colour open = pair.navigator->client.coop.open;
    for (int report = 0; report < 3; report++) {
        Orders orders;
        tell(pair.explorer,
             "I am in a plain room; exits north and west. The amber gate north is shut.");
        assert_true(phrase_find_orders(pair.explorer->last_heard, &orders));
        asked |= orders.directions[0];
    }
    assert_int_equal(asked, NORTH | WEST);
    assert_int_not_equal(pair.navigator->client.coop.open, open);
    world_free(pair.world);
}

TEST(a_navigator_bot_remembers_the_keys_through_a_pause) {
    Pair pair = start_pair(1, (SettingsPatch){.show_explorer = some(true)}, NULL, 40);
    coop_game_order(&pair.explorer->client.coop, NOWHERE, pair.explorer->client.now);
    tell(pair.explorer, "one moment");
    tell(pair.explorer, "at the entrance. I carry the red key");
    Actor *const victims[] = {pair.explorer, pair.navigator};
    for (size_t i = 0; i < COUNT_OF(victims); i++) {
        actor_cut(victims[i]);
        world_run(pair.world, 2000);
        assert_int_equal(pair.navigator->partner.navigator.believed.keys, 1 << RED);
    }
    world_free(pair.world);
}

TEST(the_explorer_bot_waits_at_a_gate_for_a_persons_lever) {
    World *world = world_new("gate");
    Actor *person = world_host(world, NULL, 40, (SettingsPatch){"coop", .role = "navigator"});
    world_guest(person, "optimal", 40);
    const CoopGame *coop = &person->client.coop;
    WORLD_RUN_UNTIL(world, strstr(person->last_heard, "I am at the entrance"));

    Buffer plan = {0}, line = {0};
    Orders orders = {0};
    quest_plan(&coop->quest, &coop->maze, quest_first_place(&coop->maze), true, &plan);
    for (bool through = false; !through; orders.count++) {
        through = plan.bytes[orders.count] & PULL_LEVER;
        orders.directions[orders.count] = plan.bytes[orders.count] & ALL_SIDES;
    }
    phrase_orders(&orders, &line);
    actor_send(person, (Message){MSG_SAY, .say = {buffer_text(&line)}});
    WORLD_RUN_UNTIL(world, strstr(person->last_heard, "Pull the lever"));
    assert_int_equal(coop->turns, orders.count - 1);

    actor_send(person, (Message){MSG_LEVER, .lever = {"violet"}});
    actor_send(person, (Message){MSG_SAY, .say = {"Lever pulled."}});
    WORLD_RUN_UNTIL(world, strncmp(person->last_heard, "I am", 4) == 0);
    assert_int_equal(coop->turns, orders.count);
    buffer_free(&plan);
    buffer_free(&line);
    world_free(world);
}

TEST(when_one_leaves_for_good_the_other_is_told) {
    Pair pair = start_pair(1, (SettingsPatch){.time_limit_s = some(20)}, NULL, 40);
    actor_vanish(pair.navigator);
    const Client *client = &pair.explorer->client;
    WORLD_RUN_UNTIL(pair.world, client->coop.held);
    WORLD_RUN_UNTIL(pair.world, client_results(client));
    assert_int_equal(client_own_result(client)->status, RACER_PARTNER_LEFT);
    world_free(pair.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_bots_take_the_shortest_way_at_any_pace_and_ping),
        cmocka_unit_test(two_bots_carry_on_after_cuts_and_the_pauses_do_not_count),
        cmocka_unit_test(the_navigator_bot_brings_a_careless_person_home),
        cmocka_unit_test(a_navigator_bot_with_no_flares_tries_each_exit_and_the_lever),
        cmocka_unit_test(a_navigator_bot_remembers_the_keys_through_a_pause),
        cmocka_unit_test(the_explorer_bot_waits_at_a_gate_for_a_persons_lever),
        cmocka_unit_test(when_one_leaves_for_good_the_other_is_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
