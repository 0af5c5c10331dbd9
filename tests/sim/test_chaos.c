/* Seeded mayhem: players come, go, race, cheat and meddle, over connections that split, stall and
 * break. MAZERACE_SEEDS=N runs more worlds than the usual few. */
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "tests/check.h"
#include "tests/sim/invariants.h"

enum { USUAL_SEEDS = 12, WORLD_MS = 120000, BETWEEN_DEEDS_MS = 60 };

static uint32_t below(World *world, uint32_t bound) {
    return random_below(&world->random, bound);
}

static SettingsPatch any_settings(World *world) {
    bool coop = below(world, 4) == 0;
    return (SettingsPatch){
        .mode = coop ? "coop" : "race",
        .maze =
            {
                .algorithm = GENERATORS[below(world, (uint32_t)GENERATOR_COUNT)].name,
                .width = some(2 + below(world, 8)),
                .height = some(2 + below(world, 8)),
                .loops = some(below(world, 2) * 50),
                .ends = ENDS_NAMES[below(world, ENDS_COUNT)],
            },
        .players = some(below(world, coop ? 3 : 4)),
        .step_ms = some(10 + below(world, 90)),
        .countdown_s = some(below(world, 2)),
        .fog = some(coop || below(world, 2) ? 0 : 1 + below(world, 6)),
        .open_fog = some(below(world, 3) == 0),
        .lag_allowance_ms = some(below(world, 3) * 200),
        .time_limit_s = some(2 + below(world, 15)),
    };
}

static void find_room(World *world, Actor *actor) {
    const Actor *other = &world->actors[below(world, MAX_ACTORS)];
    const RoomInfo *room = other->alive ? client_room(&other->client) : NULL;
    if (room)
        actor_send(actor, (Message){MSG_JOIN, .join = {room->code, NULL, below(world, 5) == 0}});
    else if (below(world, 8) == 0)
        actor_send(actor, (Message){MSG_QUICK});
    else if (below(world, 3) == 0)
        actor_send(actor, (Message){MSG_CREATE, .settings = any_settings(world)});
}

/* Steps in any direction, stamped from the distant past to the near future. */
static void cheat(World *world, Actor *actor) {
    const Race *race = &actor->client.race;
    Step steps[16];
    uint32_t stamp = race->confirmed.stamp;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        stamp += below(world, 2 * race->rules.step_ms + 1);
        steps[i] = (Step){1U << below(world, 5), stamp};
    }
    Move move = {client_room(&actor->client)->round, race->confirmed_seq + below(world, 3), steps,
                 below(world, COUNT_OF(steps))};
    actor_send(actor, (Message){MSG_MOVE, .move = move});
}

static void meddle(World *world, Actor *actor) {
    const RoomInfo *room = client_room(&actor->client);
    uint32_t victim =
        room->seats_count ? room->seats[below(world, room->seats_count)].badge.player : 0;
    const Message deeds[] = {
        {MSG_LEAVE},
        {MSG_FORFEIT},
        {MSG_FLARE},
        {MSG_LEVER, .lever = {"violet"}},
        {MSG_ROLE, .role = {false, "navigator"}},
        {MSG_CANCEL},
        {MSG_START},
        {MSG_START},
        {MSG_KICK, .kick = {victim}},
        {MSG_ROLE, .role = {below(world, 3) == 0}},
        {MSG_READY, .ready = {false}},
        {MSG_SAY, .say = {"good luck"}},
        {MSG_CONFIGURE, .settings = any_settings(world)},
    };
    actor_send(actor, deeds[below(world, COUNT_OF(deeds))]);
}

static void suffer(World *world, Actor *actor) {
    uint32_t fate = below(world, 20);
    if (fate < 8) {
        actor_cut(actor);
    } else if (fate < 16) {
        actor_stall(actor, fate < 15 ? below(world, 1500) : 9000);
    } else if (fate < 18 && actor->wire) {
        actor->wire->silent = true;
    } else if (fate == 18) {
        client_quit(&actor->client);
        actor->wakes_at = 0;
    } else {
        actor_vanish(actor);
    }
}

static void arrive(World *world) {
    static const char *const STRATEGIES[] = {"optimal", "optimal", "explorer", "wall-follower"};
    Actor *actor = world_add(world, STRATEGIES[below(world, 4)], below(world, 300));
    actor->splits = below(world, 2);
    actor->cheats = below(world, 6) == 0;
}

static void do_something(World *world) {
    Actor *actor = &world->actors[below(world, MAX_ACTORS)];
    uint32_t roll = below(world, 100);
    if (!actor->alive) {
        arrive(world);
    } else if (actor->client.status == CLIENT_CLOSED) {
        assert_null(strstr(actor->client.failure.text, "protocol"));
        actor_vanish(actor);
    } else if (roll < 8) {
        suffer(world, actor);
    } else if (!client_room(&actor->client)) {
        find_room(world, actor);
    } else if (roll < 20) {
        meddle(world, actor);
    } else if (actor->cheats && roll < 70) {
        cheat(world, actor);
    } else {
        actor_send(actor, (Message){MSG_READY, .ready = {true}});
    }
}

TEST(the_invariants_hold_in_any_weather) {
    uint32_t seeds = USUAL_SEEDS, resumed = 0;
    const char *wanted = getenv("MAZERACE_SEEDS");
    assert_true(!wanted || text_to_number(wanted, &seeds));

    Tally total = {0};
    for (uint32_t seed = 0; seed < seeds; seed++) {
        char text[16];
        snprintf(text, sizeof text, "%u", seed);
        print_message("world %s\n", text);
        World *world = world_new(text);
        for (Millis end = world->now + WORLD_MS; world->now < end;) {
            world->job_duration = below(world, 50);
            do_something(world);
            world_run(world, below(world, 2 * BETWEEN_DEEDS_MS));
        }
        Tally tally = ledger_tally(world->ledger);
        total.races += tally.races;
        total.finishes += tally.finishes;
        total.fogged_finishes += tally.fogged_finishes;
        total.results_compared += tally.results_compared;
        total.quests_won += tally.quests_won;
        total.refusals += tally.refusals;
        resumed += world->resumed_races;
        world_free(world);
    }
    print_message(
        "%u races, %u finishes (%u in fog), %u results compared, %u refusals, %u resumed\n",
        total.races, total.finishes, total.fogged_finishes, total.results_compared, total.refusals,
        resumed);
    /* Or the invariants would have held of nothing. */
    assert_true(total.fogged_finishes > seeds && total.finishes > total.fogged_finishes + seeds);
    assert_true(total.results_compared > seeds && total.refusals > seeds &&
                total.quests_won > seeds && resumed > seeds);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_invariants_hold_in_any_weather)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
