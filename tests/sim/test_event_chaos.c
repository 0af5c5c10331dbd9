/* Events in seeded mayhem: entrants who drop out, walk out, watch and play on two connections, an
 * organiser who rules at random, a disk that lags and fails, and a server that crashes, stalls and
 * restarts. */
#include <stdio.h>

#include "protocol/json/bundle.h"
#include "server/core/events/event_room.h"
#include "tests/sim/hosting.h"
#include "tests/sim/invariants.h"
#include "tests/sim/seeds.h"

enum { USUAL_SEEDS = 25, OPEN_S = 60, BETWEEN_DEEDS_MS = 50, HEATS_RUN = 5 };

static const char *const NAMES[] = {"Ann", "Bob", "Cy", "Di", "Ed", "Flo"};

typedef struct {
    uint32_t replays[EVENT_FORMATS];
    uint32_t interrupted, disqualified, champions, crashes, changes;
} Harvest;

static uint32_t below(World *world, uint32_t bound) {
    return random_below(&world->random, bound);
}

static EventPlan any_plan(World *world, EventFormatId format) {
    Date now = runtime_date(&world->server->runtime);
    return (EventPlan){
        "Mayhem",
        format,
        now,
        {stage_kind(format) == STAGE_MAZE, now + OPEN_S / 2},
        .bots = true,
        .season = "Storms",
        .settings = {.maze = {.width = some(5),
                              .height = some(5),
                              .route_min = some(12),
                              .route_max = some(12)},
                     .step_ms = some(20 + below(world, 60)),
                     .countdown_s = some(below(world, 2)),
                     .fog = some(below(world, 2) * 3),
                     .time_limit_s = some(3)},
        .spectator_delay_s = {stage_kind(format) != STAGE_MAZE && below(world, 4), below(world, 2)},
    };
}

static void create_cup(Actor *admin, EventFormatId format) {
    World *world = admin->world;
    EventPlan cup = any_plan(world, format);
    cup.best_of = 1 + 2 * below(world, 2);
    cup.no_show_s = 25;
    cup.third_place = (Optional){format == EVENT_KNOCKOUT, below(world, 2)};
    cup.final_reset = (Optional){format == EVENT_DOUBLE_ELIMINATION, below(world, 2)};
    cup.has_roster = below(world, 5);
    cup.qualifier = cup.has_roster ? NULL : world->server->events.stored[0]->id.text;
    cup.qualify = 5;
    RosterEntry roster[COUNT_OF(NAMES)];
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        roster[i] = (RosterEntry){NAMES[i]};
    actor_ask(admin, (Message){MSG_EVENT_ROSTER, .roster = {0, roster, 5 + below(world, 2)}});
    event_create(admin, cup);
}

static void create_events(Actor *admin) {
    World *world = admin->world;
    EventPlan attack = any_plan(world, EVENT_TIME_ATTACK);
    attack.mazes = 2;
    attack.attempts = 2;
    attack.same_maze = below(world, 4) == 0;
    attack.hide_times = below(world, 2);
    event_create(admin, attack);

    EventPlan heats = any_plan(world, EVENT_HEATS);
    Date starts[HEATS_RUN];
    for (uint32_t i = 0; i < HEATS_RUN; i++)
        starts[i] = heats.opens + 4 + 9 * i;
    heats.heats = starts;
    heats.heats_count = HEATS_RUN;
    heats.points = (const uint32_t[]){3, 2, 1};
    heats.points_count = heats.check_in_s = 3;
    heats.qualifier = below(world, 4) ? NULL : world->server->events.stored[0]->id.text;
    heats.qualify = 4;
    event_create(admin, heats);

    for (EventFormatId format = EVENT_KNOCKOUT; format < EVENT_FORMATS; format++)
        create_cup(admin, format);
}

/* Two players must choose a match at once, so each world sends most of them to one format. */
static EventFormatId favourite;

static const LiveEvent *any_event(World *world) {
    return world->server->events.stored[below(world, EVENT_FORMATS)];
}

static void make_ruling(World *world, Actor *admin) {
    static const MessageType RULINGS[] = {MSG_EVENT_DISQUALIFY, MSG_EVENT_DISQUALIFY,
                                          MSG_EVENT_REINSTATE,  MSG_EVENT_REINSTATE,
                                          MSG_EVENT_GRANT,      MSG_EVENT_EXTEND};
    const LiveEvent *live = any_event(world);
    uint32_t games = (uint32_t)live->event.game_count;
    if (games == 0)
        return;
    const EventGame *game = live->event.games[games - 1 - below(world, min_u32(games, 3))];
    EventRequest about = {live->id.text,
                          some(game->stage),
                          .name = game->attempts[below(world, game->attempt_count)].entrant->name,
                          .run = game->run,
                          .seconds = some(1),
                          .reason = "a whim"};
    MessageType type = RULINGS[below(world, COUNT_OF(RULINGS))];
    actor_send(admin,
               (Message){below(world, 150) ? type : MSG_EVENT_CLOSE, .event_request = about});
}

/* It picks any stage and any name, so many of these are refused. */
static void make_change(World *world, Actor *admin) {
    static const MessageType CHANGES[] = {
        MSG_EVENT_ADD,   MSG_EVENT_ADD,       MSG_EVENT_WITHDRAW, MSG_EVENT_DISQUALIFY,
        MSG_EVENT_AWARD, MSG_EVENT_REINSTATE, MSG_EVENT_REPLAY,   MSG_EVENT_REINSTATE,
        MSG_EVENT_PAUSE, MSG_EVENT_RESUME,    MSG_EVENT_HOLD,     MSG_EVENT_DRAW,
        MSG_EVENT_EDIT};
    const LiveEvent *live = any_event(world);
    const char *name = NAMES[below(world, COUNT_OF(NAMES))];
    Message change = {CHANGES[below(world, COUNT_OF(CHANGES))],
                      .event_request = {live->id.text, .name = name, .reason = "a whim",
                                        .replaces = below(world, 3)
                                                        ? NULL
                                                        : NAMES[below(world, COUNT_OF(NAMES))]}};
    if (change.type == MSG_EVENT_EDIT) {
        change.event_edit = (EventEdit){live->id.text, live->event.plan};
        change.event_edit.plan.description = name;
        change.event_edit.plan.settings.step_ms.value += below(world, 2);
    }
    actor_send(admin, change);
}

/* A pause or a hold lasts until the organiser ends it. */
static void lift_pauses(World *world, const LiveEvent *live, Actor *admin) {
    EventRequest about = {live->id.text};
    if (live->event.is_draw_held)
        actor_ask(admin, (Message){MSG_EVENT_DRAW, .event_request = about});
    for (uint32_t i = 0; i < live->event.stage_count; i++) {
        about.stage = some(i);
        if (live->event.stages[i].is_paused)
            actor_ask(admin, (Message){MSG_EVENT_RESUME, .event_request = about});
        world_run(world, 20); /* within the limit on requests */
    }
}

static void disturb(World *world, Actor *admin) {
    const Actor *victim = &world->actors[below(world, MAX_ACTORS)];
    const RoomInfo *room = victim->alive ? client_room(&victim->client) : NULL;
    if (room)
        actor_send(admin, (Message){below(world, 2) ? MSG_ADMIN_KICK : MSG_ADMIN_CLOSE_ROOM,
                                    .admin = {victim->client.name, .room = room->code}});
}

static void take_part(World *world, Actor *actor) {
    static const MessageType WHIMS[] = {MSG_LEAVE,       MSG_FORFEIT,     MSG_RESTART,
                                        MSG_GET_TARGETS, MSG_GET_HISTORY, MSG_GET_EVENTS};
    static const MessageType ASKED[] = {MSG_GET_EVENT, MSG_GET_EVENT_RUNS, MSG_GET_EVENT_LOG,
                                        MSG_EVENT_WATCH};
    const RoomInfo *room = client_room(&actor->client);
    bool is_busy = room && room->phase != PHASE_RESULTS && client_seat(&actor->client);
    const LiveEvent *live = world->server->events.stored[favourite];
    live = live->event.closed || below(world, 3) == 0 ? any_event(world) : live;
    EventRequest about = {live->id.text, .practice = some(below(world, 30) == 0)};
    uint32_t roll = below(world, 100);
    if (roll < 2)
        actor_send(actor, (Message){MSG_GET_SEASON, .get_season = {"storms"}});
    else if (roll < 4)
        actor_send(actor, (Message){MSG_GET_HISTORY, .get_history = {.events = some(true)}});
    else if (roll < 15)
        actor_send(actor, (Message){WHIMS[below(world, COUNT_OF(WHIMS))]});
    else if (roll < 35)
        actor_send(actor, (Message){ASKED[below(world, COUNT_OF(ASKED))], .event_request = about});
    else if (roll < 40 || !is_busy)
        actor_send(actor, (Message){MSG_EVENT_PLAY, .event_request = about});
}

/* There are more actors than names, so some people are here twice. */
static void do_something(World *world, Actor *admin) {
    Actor *actor = &world->actors[below(world, MAX_ACTORS)];
    uint32_t roll = below(world, 100);
    if (!actor->alive) {
        const char *name = NAMES[below(world, COUNT_OF(NAMES))];
        actor = world_add(world, roll < 70 ? "optimal" : "explorer", below(world, 200));
        actor->hops = true;
        actor->splits = below(world, 2);
        actor->client.config.any_name = true;
        actor_name(actor, name, roll % 10 ? name : NULL);
    } else if (actor == admin) {
        (roll < 50 ? make_ruling : roll < 92 ? make_change : disturb)(world, admin);
    } else if (actor->client.status == CLIENT_CLOSED) {
        assert_null(strstr(actor->client.failure.text, "protocol"));
        actor_vanish(actor);
    } else if (roll < 5) {
        actor_suffer(actor);
    } else {
        take_part(world, actor);
    }
}

static BundleTally verify_bundle(Actor *reader, const char *event) {
    const Message *answer = actor_ask(reader, (Message){MSG_GET_EVENT, .event_request = {event}});
    assert_int_equal(answer->type, MSG_EVENT);
    json_t *bundle = bundle_begin(&answer->event);
    bundle_add_standings(bundle, &answer->event);
    answer = actor_ask(reader, (Message){MSG_GET_EVENT_LOG, .event_request = {event}});
    assert_int_equal(answer->type, MSG_EVENT_LOG);
    Buffer log = {0};
    buffer_append(&log, answer->event_log.bytes, answer->event_log.bytes_count);
    BundleTally tally = {0};
    Problem problem;
    if (!bundle_add_log(bundle, &log, &problem) || !bundle_verify(bundle, NULL, &tally, &problem))
        fail_msg("%s", problem.text);
    buffer_free(&log);
    json_decref(bundle);
    return tally;
}

/* With nobody left to play, each must come to its close by itself. */
static void see_events_out(World *world, Harvest *harvest) {
    for (Actor *actor = world->actors; actor < world->actors + MAX_ACTORS; actor++)
        if (actor->alive)
            actor_vanish(actor);
    world_run(world, 1000); /* Changes may still be on their way. */
    Actor *admin = world_admin(world);
    for (EventFormatId format = 0; format < EVENT_FORMATS; format++)
        lift_pauses(world, world->server->events.stored[format], admin);
    for (EventFormatId format = 0; format < EVENT_FORMATS; format++) {
        const LiveEvent *live = world->server->events.stored[format];
        for (Millis began = world->now;
             !live->event.closed || live->saved_count < live->event.fact_count; world->now += 100) {
            assert_true(world->now - began < 600000);
            world_run(world, 1);
        }
    }
    world->disk.troubled = false;
    world_crash(world, 0);
    Actor *reader = world_add(world, NULL, 0);
    for (EventFormatId format = 0; format < EVENT_FORMATS; format++) {
        const LiveEvent *live = world->server->events.stored[format];
        BundleTally tally = verify_bundle(reader, live->id.text);
        harvest->replays[format] += tally.replays;
        for (size_t i = 0; i < live->event.change_count; i++)
            harvest->changes += !live->event.changes[i].is_about_run &&
                                strstr(live->event.changes[i].text, "a whim");
        harvest->interrupted += tally.interrupted;
        harvest->disqualified += tally.disqualified;
        harvest->champions += stage_kind(format) == STAGE_MATCH && event_is_complete(&live->event);
    }
}

static void run_world(uint32_t seed, Tally *total, Harvest *harvest) {
    char text[24];
    snprintf(text, sizeof text, "events %u", seed);
    print_message("world %s\n", text);
    favourite = seed % EVENT_FORMATS;
    World *world = world_new(text);
    *ledger_tally(world->ledger) = *total;
    Actor *admin = world_admin(world);
    create_events(admin);
    world->disk.troubled = true;
    if (seed % 3 > 0) /* Then many an outage is too long for a game to go on. */
        world->config.grace_ms = 1000;
    for (Millis end = world->now + (Millis)OPEN_S * 1000; world->now < end;) {
        world->job_duration = below(world, 50);
        do_something(world, admin);
        world_run(world, below(world, 2 * BETWEEN_DEEDS_MS));
        if (below(world, 250) == 0)
            world_suffer(world);
    }
    harvest->crashes += world->restarts;
    see_events_out(world, harvest);
    *total = *ledger_tally(world->ledger);
    world_free(world);
}

TEST(events_stay_fair_and_come_to_a_close_in_any_weather) {
    uint32_t seeds = seeds_wanted(USUAL_SEEDS);
    Tally total = {0};
    Harvest harvest = {0};
    for (uint32_t seed = 0; seed < seeds; seed++)
        run_world(seed, &total, &harvest);
    const Sighted seen[] = {
        {"games", total.event_games},
        {"of them started without the disk", total.unsaved_starts},
        {"attempts verified", harvest.replays[EVENT_TIME_ATTACK]},
        {"heats verified", harvest.replays[EVENT_HEATS]},
        {"games of knockouts verified", harvest.replays[EVENT_KNOCKOUT]},
        {"games of double eliminations verified", harvest.replays[EVENT_DOUBLE_ELIMINATION]},
        {"games of Swiss events verified", harvest.replays[EVENT_SWISS]},
        {"crashes", harvest.crashes},
        {"games interrupted", harvest.interrupted},
        {"runs disqualified", harvest.disqualified},
        {"changes of entrants, matches and draws", harvest.changes},
        {"champions", harvest.champions},
        {"secrets told after the close", total.secrets_told},
    };
    assert_each_seen(seen, COUNT_OF(seen), seeds / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_stay_fair_and_come_to_a_close_in_any_weather)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
