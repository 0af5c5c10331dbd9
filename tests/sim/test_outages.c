/* Bots play in every kind of room while the server crashes, stalls and restarts at any step, on a
 * disk that may be slow or full. The world checks places, par, counts, replays and rooms. */
#include <stdio.h>

#include "server/store/tables.h"
#include "tests/sim/hosting.h"
#include "tests/sim/invariants.h"
#include "tests/sim/seeds.h"

enum { USUAL_SEEDS = 210, PLAYERS = 4, GRACE_MS = 6000, SHORT_MS = 2500, BETWEEN_DEEDS_MS = 150 };

typedef enum {
    RACE,
    FOG,
    MATCH,
    TRIAL,
    AVERAGE,
    DAILY,
    COOP,
    RUINS,
    SERVER_BOTS,
    QUICK,
    RATED,
    ATTACK,
    HEATS,
    BRACKET,
    KINDS
} Kind;

static const char *const KIND_NAMES[KINDS] = {
    "races",       "races in fog",   "matches", "trials",          "averages",
    "daily mazes", "classic quests", "ruins",   "races with bots", "quick races",
    "rated races", "time attacks",   "heats",   "bracket matches"};

#define PASSWORD "open sesame"

typedef enum { CRASH, STALL, RESTART, TROUBLES } Trouble;
static void (*const STRIKES[TROUBLES])(World *, Millis) = {world_crash, world_stall, world_restart};

typedef enum { SOUND, SLOW, FULL, DISKS } DiskState;

typedef struct {
    uint32_t games_struck[KINDS][TROUBLES];
    uint32_t rooms_struck[PHASE_RESULTS + 1], on_disk[DISKS][TROUBLES];
    uint32_t saves_struck, struck_again, long_outages, no_returns, at_par, given_back[KINDS];
} Harvest;

typedef struct {
    World *world;
    Kind kind;
    Harvest *harvest;
    Token event;
    Millis calm_since; /* the last long time with no server */
    bool gave_back;
    Token last_judged[MAX_ACTORS]; /* the run */
} Scenario;

static uint32_t below(World *world, uint32_t bound) {
    return random_below(&world->random, bound);
}

static SettingsPatch small_game(World *world) {
    return (SettingsPatch){
        .maze = {.width = some(5), .height = some(5), .route_min = some(12), .route_max = some(12)},
        .step_ms = some(20 + below(world, 100)),
        .countdown_s = some(below(world, 4) == 0),
        .time_limit_s = some(5),
    };
}

static SettingsPatch settings_for(World *world, Kind kind) {
    SettingsPatch settings = small_game(world);
    settings.mode = kind == COOP                                        ? "coop"
                    : kind == RUINS                                     ? "ruins"
                    : kind == TRIAL || kind == AVERAGE || kind == DAILY ? "solo"
                                                                        : "race";
    settings.fog = some(kind == FOG ? 3 : 0);
    if (kind == COOP || kind == RUINS)
        settings.time_limit_s = some(20);
    if (kind == COOP)
        settings.maze = (MazeOptions){.width = some(5), .height = some(5)};
    if (kind == RUINS)
        settings.maze = (MazeOptions){.preset = LEVEL_PRESETS[below(world, LEVEL_COUNT)].name};
    if (kind == TRIAL && below(world, 2))
        settings.maze = (MazeOptions){.width = some(5), .height = some(5), .seed = "chosen"};
    if (kind == FOG)
        settings.password = PASSWORD;
    if (kind == MATCH)
        settings.first_to = some(2);
    if (kind == RACE)
        settings.finish_window_s = some(below(world, 2));
    if (kind == AVERAGE)
        settings = (SettingsPatch){"solo",
                                   {.preset = "easy"},
                                   .step_ms = some(20),
                                   .countdown_s = some(0),
                                   .average = some(true)};
    if (kind == DAILY)
        settings = (SettingsPatch){"solo", .countdown_s = some(0), .daily = some(true)};
    return settings;
}

static const char *const NAMES[PLAYERS] = {"Ann", "Bob", "Cy", "Di"};

static Token create_event(World *world, Kind kind) {
    static const uint32_t POINTS[] = {3, 2, 1};
    Actor *admin = world_admin(world);
    Date now = runtime_date(&world->server->runtime), starts[] = {now + 2, now + 6, now + 10};
    EventPlan plan = {"Stormy", EVENT_TIME_ATTACK, now, .bots = true,
                      .settings = small_game(world)};
    plan.settings.fog = some(below(world, 3) ? 0 : 3);
    if (kind == ATTACK) {
        plan.closes = some(now + 30);
        plan.mazes = 2;
        plan.attempts = 3;
    } else if (kind == HEATS) {
        plan.format = EVENT_HEATS;
        plan.heats = starts;
        plan.heats_count = COUNT_OF(starts);
        plan.points = POINTS;
        plan.points_count = plan.check_in_s = 3;
    } else {
        plan.format = EVENT_KNOCKOUT + below(world, EVENT_FORMATS - EVENT_KNOCKOUT);
        plan.best_of = 3;
        plan.no_show_s = 25;
        plan.has_roster = true;
        RosterEntry roster[PLAYERS];
        for (size_t i = 0; i < PLAYERS; i++)
            roster[i] = (RosterEntry){NAMES[i]};
        actor_ask(admin, (Message){MSG_EVENT_ROSTER, .roster = {0, roster, PLAYERS}});
    }
    Token event = event_create(admin, plan);
    actor_vanish(admin);
    return event;
}

/* Every second player is perfect. The others are slower, so that races have places in between. */
static bool is_perfect(const Actor *actor) {
    return (actor - actor->world->actors) % 2 == 0;
}

static void arrive(World *world, size_t number) {
    Actor *actor = world_add(world, number % 2 ? "explorer" : "optimal", below(world, 200));
    actor->splits = below(world, 4) == 0;
    actor->reacts = !is_perfect(actor);
    actor_name(actor, NAMES[number], NAMES[number]);
}

/* The first of each pair opens a room. The second joins it, unless the game is for one. */
static Message entry_for(const Scenario *scenario, Actor *actor) {
    World *world = scenario->world;
    Kind kind = scenario->kind;
    if (kind >= ATTACK)
        return (Message){MSG_EVENT_PLAY, .event_request = {scenario->event.text}};
    if (kind == QUICK)
        return (Message){MSG_QUICK, .quick = {some(true)}};
    if (kind == RATED)
        return (Message){MSG_QUEUE};
    const Actor *mate = &world->actors[(actor - world->actors) ^ 1];
    const RoomInfo *room = mate->alive ? client_room(&mate->client) : NULL;
    if (room && kind != TRIAL && kind != AVERAGE && kind != DAILY)
        return (Message){MSG_JOIN, .join = {room->code, PASSWORD,
                                            kind != COOP && kind != RUINS && below(world, 4) == 0}};
    return (Message){MSG_CREATE, .settings = settings_for(world, kind)};
}

static void take_part(const Scenario *scenario, Actor *actor) {
    const Client *client = &actor->client;
    const RoomInfo *room = client_room(client);
    bool is_for_one_game = scenario->kind >= RATED;
    if (!room || (is_for_one_game && room->phase == PHASE_RESULTS)) {
        if (!client_queued(client))
            actor_send(actor, entry_for(scenario, actor));
    } else if (room->phase != PHASE_LOBBY && room->phase != PHASE_RESULTS) {
        return;
    } else if (scenario->kind == SERVER_BOTS && client_is_host(client) && room->seats_count < 4) {
        actor_send(actor, (Message){MSG_ADD_BOT, .add_bot = {"optimal"}});
    } else if (!is_for_one_game && client_seat(client) && !client_seat(client)->ready) {
        actor_send(actor, (Message){MSG_READY, .ready = {true}});
    }
}

/* A perfect bot that can see the maze loses nothing to an outage that it steers through. */
static void check_par(Scenario *scenario, const Actor *actor) {
    const Client *client = &actor->client;
    const Results *results = client_results(client);
    const Result *own = client_own_result(client);
    Token *judged = &scenario->last_judged[actor - actor->world->actors];
    if (!own || !results->run || strcmp(results->run, judged->text) == 0)
        return;
    assert_true(token_parse(results->run, judged));
    if (!is_perfect(actor) || !client->race.active || client->race.rules.fog ||
        results->cancelled || client->race.began_at - actor->clock_offset < scenario->calm_since)
        return;
    if (scenario->kind >= ATTACK && own->status == RACER_LEFT)
        return; /* It asked twice to play, and the second request took it out of the game. */
    assert_int_equal(own->status, RACER_FINISHED);
    assert_int_equal(own->time_ms.value, results->par_ms);
    scenario->harvest->at_par += results->outage_ms.set;
}

/* Only a disk that works can give an attempt back. */
static void check_void_games(Scenario *scenario, DiskState disk) {
    Sql *sql = &scenario->world->disk.store->sql;
    size_t cursor = 0;
    for (const Room *room; (room = slots_next(&scenario->world->server->rooms.all, &cursor));) {
        if (room->phase != PHASE_RESULTS || !room->round->is_void)
            continue;
        const char *run = room->round->run.text;
        assert_false(sql_number(sql, "SELECT 1 FROM rating_ledger WHERE run = ?", "s", run));
        assert_false(disk == SOUND &&
                     sql_number(sql, "SELECT 1 FROM daily_attempts WHERE run = ?", "s", run));
        scenario->gave_back = true;
    }
}

static void count_struck(const Scenario *scenario, Trouble trouble) {
    const World *world = scenario->world;
    Harvest *harvest = scenario->harvest;
    DiskState disk = world->now < world->disk.full_until ? FULL
                     : world->disk.troubled              ? SLOW
                                                         : SOUND;
    size_t cursor = 0;
    for (const Room *room; (room = slots_next(&world->server->rooms.all, &cursor));) {
        harvest->rooms_struck[room->phase]++;
        if (room->phase != PHASE_RACING)
            continue;
        harvest->games_struck[scenario->kind][trouble]++;
        harvest->on_disk[disk][trouble]++;
        harvest->saves_struck += awaits_save(room);
        harvest->struck_again += room->round->outage_ms > 0;
    }
}

static void strike(Scenario *scenario) {
    World *world = scenario->world;
    Trouble trouble = below(world, TROUBLES);
    bool is_long = below(world, 12) == 0;
    Actor *victim = &world->actors[below(world, PLAYERS)];
    count_struck(scenario, trouble);
    if (victim->alive && below(world, 12) == 0) {
        scenario->harvest->no_returns += trouble != STALL && client_is_playing(&victim->client);
        actor_vanish(victim);
    }
    STRIKES[trouble](world, is_long ? GRACE_MS - 2000 + below(world, 5000)
                                    : (trouble == STALL ? 300 : 0) + below(world, SHORT_MS));
    scenario->harvest->long_outages += is_long;
    if (is_long && trouble != STALL)
        scenario->calm_since = world->now;
}

static bool has_phase(const World *world, Phase phase, bool is_saving) {
    size_t cursor = 0;
    for (const Room *room; (room = slots_next(&world->server->rooms.all, &cursor));)
        if (room->phase == phase && awaits_save(room) == is_saving)
            return true;
    return false;
}

/* Any millisecond may be struck. Games are struck more often, and the end of a game most of all. */
static void run_in_danger(Scenario *scenario, Millis duration) {
    World *world = scenario->world;
    while (duration > 0) {
        uint32_t odds = has_phase(world, PHASE_RACING, true) ? 60
                        : world->server->rooms.racing        ? 2000
                                                             : 8000;
        Millis calm = below(world, odds), slice = earliest(duration, 10);
        world_run(world, earliest(calm, slice));
        if (calm < slice)
            strike(scenario);
        duration -= slice;
    }
}

static void run_world(uint32_t seed, Tally *total, Harvest *harvest) {
    char text[24];
    snprintf(text, sizeof text, "outages %u", seed);
    print_message("world %s, after %u games\n", text, total->races);
    World *world = world_new(text);
    *ledger_tally(world->ledger) = *total;
    world->config.grace_ms = GRACE_MS;
    server_reconfigure(world->server, &world->config);
    Scenario scenario = {world, seed % KINDS, harvest};
    if (scenario.kind >= ATTACK)
        scenario.event = create_event(world, scenario.kind);
    DiskState disk = seed / KINDS % DISKS;
    world->disk.troubled = disk == SLOW;
    uint32_t deeds = scenario.kind == QUICK || scenario.kind == RATED ? 130 : 60;
    while (deeds-- > 0) {
        world->job_duration = below(world, 50);
        if (disk == FULL && below(world, 20) == 0)
            world->disk.full_until = world->now + below(world, 5000);
        for (size_t i = 0; i < PLAYERS; i++) {
            Actor *actor = &world->actors[i];
            if (actor->alive && actor->client.status == CLIENT_CLOSED) {
                assert_null(strstr(actor->client.failure.text, "protocol"));
                actor_vanish(actor);
            }
            if (!actor->alive)
                arrive(world, i);
            check_par(&scenario, actor);
            take_part(&scenario, actor);
        }
        run_in_danger(&scenario, BETWEEN_DEEDS_MS);
        check_void_games(&scenario, disk);
    }
    harvest->given_back[scenario.kind] += scenario.gave_back;
    *total = *ledger_tally(world->ledger);
    world_free(world);
}

static void assert_each_struck(const char *what, const uint32_t counts[TROUBLES]) {
    print_message("%s: %u crashes, %u stalls, %u restarts\n", what, counts[CRASH], counts[STALL],
                  counts[RESTART]);
    assert_true(counts[CRASH] > 0 && counts[STALL] > 0 && counts[RESTART] > 0);
}

TEST(the_servers_trouble_never_costs_a_player) {
    static const char *const DISK_NAMES[DISKS] = {"a sound disk", "a slow disk", "a full disk"};
    uint32_t seeds = seeds_wanted(USUAL_SEEDS);
    Tally total = {0};
    Harvest harvest = {0};
    for (uint32_t seed = 0; seed < seeds; seed++)
        run_world(seed, &total, &harvest);
    for (Kind kind = 0; kind < KINDS; kind++)
        assert_each_struck(KIND_NAMES[kind], harvest.games_struck[kind]);
    for (DiskState disk = 0; disk < DISKS; disk++)
        assert_each_struck(DISK_NAMES[disk], harvest.on_disk[disk]);
    const Sighted seen[] = {
        {"games", total.races},
        {"replays verified", total.replays},
        {"lobbies struck", harvest.rooms_struck[PHASE_LOBBY]},
        {"rooms struck while their maze was made", harvest.rooms_struck[PHASE_PREPARING]},
        {"countdowns struck", harvest.rooms_struck[PHASE_COUNTDOWN]},
        {"games struck", harvest.rooms_struck[PHASE_RACING]},
        {"of them not for the first time", harvest.struck_again},
        {"of them while they were saved", harvest.saves_struck},
        {"results struck", harvest.rooms_struck[PHASE_RESULTS]},
        {"outages near the grace or over it", harvest.long_outages},
        {"racers who did not return", harvest.no_returns},
        {"racers whose last steps were lost", total.set_back},
        {"perfect runs at par through an outage", harvest.at_par},
        {"worlds with a rated game given back", harvest.given_back[RATED]},
        {"worlds with a daily attempt given back", harvest.given_back[DAILY]},
        {"rating changes shown", total.rating_changes},
        {"quests won", total.quests_won},
        {"rooms that came back the same", total.rooms_compared},
        {"shown places found in the store", total.places_kept},
    };
    print_message("%u shown places given up, for a replay or a failed save\n",
                  total.places_given_up);
    assert_each_seen(seen, COUNT_OF(seen), 0);
}

enum { ROUND_TRIP_MS = 60 };

/* A navigator that has lost the explorer lights a flare, so penalties are left out. */
static uint32_t time_through(Kind kind, Trouble trouble, Millis struck_at, Millis span) {
    World *world = world_new("waiting");
    SettingsPatch settings = {kind == COOP ? "coop" : "solo",
                              {.width = some(8), .height = some(8), .seed = "waiting"},
                              .countdown_s = some(0),
                              .fog = some(kind == COOP ? 0 : 3)};
    Actor *racer = world_host(world, "explorer", ROUND_TRIP_MS, settings);
    racer->reacts = true;
    if (kind == COOP)
        world_guest(racer, "optimal", ROUND_TRIP_MS);
    WORLD_RUN_UNTIL(world, client_is_playing(&racer->client));
    world_run(world, struck_at);
    if (span > 0)
        STRIKES[trouble](world, span);
    WORLD_RUN_UNTIL(world, client_results(&racer->client));
    assert_int_equal(client_results(&racer->client)->outage_ms.set, span > 0);
    assert_int_equal(client_own_result(&racer->client)->status, RACER_FINISHED);
    uint32_t time_ms = client_own_result(&racer->client)->time_ms.value -
                       client_results(&racer->client)->penalty_ms.value;
    world_free(world);
    return time_ms;
}

/* A racer gains what they would have spent in thought, and a pair must find its place again. */
TEST(a_racer_who_must_wait_for_the_server_has_the_outage_off_their_clock) {
    static const Kind WAITING[] = {FOG, COOP};
    for (size_t i = 0; i < COUNT_OF(WAITING); i++) {
        uint32_t calm_ms = time_through(WAITING[i], CRASH, 0, 0);
        for (Trouble trouble = 0; trouble < TROUBLES; trouble++)
            for (Millis struck_at = 100; struck_at < 1500; struck_at += 450)
                for (Millis span = 2000; span < 30000; span *= 6)
                    assert_in_range(time_through(WAITING[i], trouble, struck_at, span),
                                    calm_ms - 1000, calm_ms + 1000);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_servers_trouble_never_costs_a_player),
        cmocka_unit_test(a_racer_who_must_wait_for_the_server_has_the_outage_off_their_clock)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
