/* Seeded mayhem: players come, go, race, cheat and meddle, over connections that split, stall and
 * break, on a disk that lags and fails, with a server that crashes, stalls and restarts. */
#include <stdio.h>

#include "tests/sim/invariants.h"
#include "tests/sim/seeds.h"

enum { USUAL_SEEDS = 12, WORLD_MS = 120000, BETWEEN_DEEDS_MS = 60 };

/* In some worlds, players look for strangers to race more than for rooms. */
static bool seeks_strangers;

/* A split draws on the world's random numbers by a message's length, which deltas change. */
static bool never_splits;

static uint32_t below(World *world, uint32_t bound) {
    return random_below(&world->random, bound);
}

static SettingsPatch any_settings(World *world) {
    static const ModeId MIX[] = {MODE_RACE, MODE_RACE, MODE_RACE,  MODE_COOP, MODE_COOP,
                                 MODE_SOLO, MODE_SOLO, MODE_RUINS, MODE_RUINS};
    const Mode *mode = &MODES[MIX[below(world, COUNT_OF(MIX))]];
    bool coop = mode->has_roles;
    SettingsPatch settings = {
        .mode = mode->name,
        .maze =
            {
                .algorithm = GENERATORS[below(world, (uint32_t)GENERATOR_COUNT)].name,
                .width = some(2 + below(world, 8)),
                .height = some(2 + below(world, 8)),
                .loops = some(below(world, 2) * 50),
                .ends = ENDS_NAMES[below(world, ENDS_COUNT)],
            },
        .players = some(below(world, min_u32(mode->most_racers, 3) + 1)),
        .step_ms = some(10 + below(world, 90)),
        .countdown_s = some(below(world, 2)),
        .fog = some(coop || below(world, 2) ? 0 : 1 + below(world, 6)),
        .open_fog = some(below(world, 3) == 0),
        .lag_allowance_ms = some(below(world, 3) * 200),
        .time_limit_s = some(2 + below(world, 15)),
    };
    if (mode->id == MODE_RACE) {
        settings.first_to = some(below(world, 3));
        settings.finish_window_s = some(below(world, 3));
    }
    if (mode->has_levels && below(world, 4))
        settings.maze = (MazeOptions){.preset = LEVEL_PRESETS[below(world, LEVEL_COUNT)].name};
    if (mode->is_trial && below(world, 2)) {
        settings.daily = some(true);
        settings.maze = (MazeOptions){0};
    } else if (mode->is_trial && below(world, 2)) {
        settings.average = some(true);
        settings.maze = (MazeOptions){.preset = "easy", .forget_seed = true};
    }
    return settings;
}

static void find_room(World *world, Actor *actor) {
    const Actor *other = &world->actors[below(world, MAX_ACTORS)];
    const RoomInfo *room = other->alive ? client_room(&other->client) : NULL;
    if (seeks_strangers && below(world, 2))
        actor_send(actor, (Message){MSG_QUEUE});
    else if (room && !(seeks_strangers && below(world, 8)))
        actor_send(actor, (Message){MSG_JOIN, .join = {room->code, NULL, below(world, 5) == 0}});
    else if (below(world, 8) == 0)
        actor_send(actor, (Message){MSG_QUICK, .quick = {some(below(world, 4) > 0)}});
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
        {MSG_ACT, .act = {"press", COLOUR_NAMES[below(world, COLOUR_COUNT)]}},
        {MSG_ACT, .act = {below(world, 2) ? "dig" : "lure", NULL, 1U << below(world, 4)}},
        {MSG_LEVER, .lever = {"violet"}},
        {MSG_ROLE, .role = {false, "navigator"}},
        {MSG_CANCEL},
        {MSG_START},
        {MSG_START},
        {MSG_RESTART},
        {MSG_GET_HISTORY},
        {MSG_GET_HISTORY, .get_history.fold = some(true)},
        {MSG_GET_STATS},
        {MSG_GET_BOARD, .get_board = {{.day = "today"}}},
        {MSG_KICK, .kick = {victim}},
        {MSG_ROLE, .role = {below(world, 3) == 0}},
        {MSG_READY, .ready = {false}},
        {MSG_SAY, .say = {"good luck"}},
        {MSG_GET_ONLINE},
        {MSG_ADD_BOT, .add_bot = {below(world, 2) ? "optimal" : NULL}},
        {MSG_QUEUE},
        {MSG_UNQUEUE},
        {MSG_GET_RATINGS},
        {MSG_CONFIGURE, .settings = any_settings(world)},
    };
    actor_send(actor, deeds[below(world, COUNT_OF(deeds))]);
}

static void arrive(World *world) {
    static const char *const STRATEGIES[] = {"optimal", "optimal", "explorer", "wall-follower"};
    Actor *actor = world_add(world, STRATEGIES[below(world, 4)], below(world, 300));
    actor->splits = below(world, 2) && !never_splits;
    actor->cheats = below(world, 6) == 0;
    actor->client.config.wants_targets = true;
    actor->client.config.any_name = below(world, 2);
    /* Mostly a name's owner, sometimes a rival, and sometimes a guest. */
    static const char *const NAMES[] = {"Ann", "ANN", "Bob", "Cy", "Di", "Ed", "Flo", "Ann 2"};
    const char *name = NAMES[below(world, COUNT_OF(NAMES))];
    const char *const secrets[] = {name, name, name, name, "rival", NULL};
    if (below(world, 4) > 0)
        actor_name(actor, name, secrets[below(world, COUNT_OF(secrets))]);
}

static void do_something(World *world) {
    Actor *actor = &world->actors[below(world, MAX_ACTORS)];
    uint32_t roll = below(world, 100);
    if (!actor->alive) {
        arrive(world);
    } else if (actor->client.status == CLIENT_CLOSED) {
        if (strstr(actor->client.failure.text, "protocol"))
            fail_msg("%s", actor->client.failure.text);
        actor_vanish(actor);
    } else if (roll < 8) {
        actor_suffer(actor);
    } else if (!client_room(&actor->client)) {
        find_room(world, actor);
    } else if (roll < 20) {
        meddle(world, actor);
    } else if (roll < 30 &&
               settings_describe_mode(&client_room(&actor->client)->settings, MODE_SOLO)) {
        actor_send(actor, (Message){MSG_RESTART});
    } else if (actor->cheats && roll < 70) {
        cheat(world, actor);
    } else {
        actor_send(actor, (Message){MSG_READY, .ready = {true}});
    }
    if (actor->alive)
        actor_probe(actor);
}

/* Adds what happened to the total. Returns the hash of all that the clients were told. */
static uint64_t run_world(uint32_t seed, bool has_deltas, Tally *total) {
    char text[16];
    snprintf(text, sizeof text, "%u", seed);
    print_message("world %s\n", text);
    World *world = world_new(text);
    world->disk.troubled = true;
    world->has_no_deltas = !has_deltas;
    seeks_strangers = seed % 2 == 1;
    *ledger_tally(world->ledger) = *total;
    for (Millis end = world->now + WORLD_MS; world->now < end;) {
        world->job_duration = below(world, 50);
        do_something(world);
        world_run(world, below(world, 2 * BETWEEN_DEEDS_MS));
        if (below(world, 400) == 0)
            world_suffer(world);
    }
    *total = *ledger_tally(world->ledger);
    uint64_t told = world->told;
    world_free(world);
    return told;
}

TEST(deltas_tell_clients_just_what_whole_messages_do) {
    Tally with = {0}, without = {0};
    never_splits = true;
    for (uint32_t seed = 0; seed < seeds_wanted(1); seed++)
        assert_int_equal(run_world(seed, true, &with), run_world(seed, false, &without));
    never_splits = false;
    assert_in_range(with.deltas, 100, UINT32_MAX);
    assert_in_range(without.deltas, 0, with.deltas / 5); /* just after a `hello` */
}

TEST(the_invariants_hold_in_any_weather) {
    uint32_t seeds = seeds_wanted(USUAL_SEEDS);
    Tally total = {0};
    for (uint32_t seed = 0; seed < seeds; seed++)
        run_world(seed, true, &total);

    const Sighted seen[] = {
        {"finishes in the clear", total.finishes - total.fogged_finishes},
        {"finishes in fog", total.fogged_finishes},
        {"quests won", total.quests_won},
        {"old maps of the ruins", total.old_maps},
        {"results compared", total.results_compared},
        {"refused steps", total.refusals},
        {"resumed races", total.resumed_races},
        {"sign-ins", total.sign_ins},
        {"replays verified", total.replays},
        {"of them daily", total.dailies},
        {"ranks shown", total.ranks},
        {"rating changes shown", total.rating_changes},
        {"rooms that came back the same", total.rooms_compared},
        {"rivals", total.rivals},
        {"releases of held messages", total.holds},
        {"failed store jobs", total.store_failures},
        {"results that gave up on the disk", total.too_slow},
    };
    assert_each_seen(seen, COUNT_OF(seen), seeds);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(deltas_tell_clients_just_what_whole_messages_do),
        cmocka_unit_test(the_invariants_hold_in_any_weather),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
