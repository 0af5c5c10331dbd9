#include "tests/sim/world.h"

#include "base/memory.h"
#include "base/text.h"
#include "tests/check.h"
#include "tests/sim/event_invariants.h"
#include "tests/sim/invariants.h"
#include "tests/sim/kept_rooms.h"
#include "tests/sim/store_invariants.h"

enum { LONGEST_DEADLINE_MS = 10 * 60 * 1000, FIRST_MOMENT = 1000000 };

/* As a process starts and stops, it waits for the disk. */
static void finish_store_jobs(World *world) {
    Disk *disk = &world->disk;
    bool troubled = disk->troubled;
    disk->troubled = false;
    disk->ready_at = NEVER;
    for (StoreJob *job; (job = disk_work(disk, world->server, world->now));) {
        check_store_job(world, job);
        server_finish_store_job(world->server, job, world->now);
    }
    disk->troubled = troubled;
}

static void start_server(World *world, const char *secret) {
    world->server = server_new(&world->config, secret);
    /* At first a minute before midnight, so that a long run sees the daily maze change. */
    server_set_date(world->server,
                    (20000ULL * SECONDS_IN_A_DAY - 60) * 1000 + world->now - FIRST_MOMENT,
                    world->now);

    finish_store_jobs(world);
    Problem problem;
    if (!server_check_loaded(world->server, &problem))
        fail_msg("%s", problem.text);
}

World *world_new(const char *seed) {
    World *world = MEM_NEW(World);
    random_open(&world->random, seed, "world");
    world->now = FIRST_MOMENT;
    disk_open(&world->disk, seed);
    world->config = SERVER_DEFAULTS;
    world->config.records = &world->disk.records;
    world->config.admin_token = ADMIN_TOKEN;
    world->config.keeps_rooms = true;
    world->ledger = ledger_new();
    world->event_checker = event_checker_new();
    start_server(world, seed);
    return world;
}

static Millis clock_of(const Actor *actor) {
    return actor->world->now + actor->clock_offset;
}

static void on_message(void *owner, Message *message) {
    Actor *actor = owner;
    const Race *race = &actor->client.race;
    if (message->type == MSG_GO && race->resumed)
        ledger_tally(actor->world->ledger)->resumed_races += race_is_running(race);
    else if (message->type == MSG_GO)
        planner_prepare(&actor->planner, &race->maze);
    else if (message->type == MSG_LEFT || message->type == MSG_NOTICE)
        text_copy(actor->last_reason, sizeof actor->last_reason, message->notice.code);
    else if (message->type == MSG_CHAT && message->chat.player != actor->client.player)
        text_copy(actor->last_heard, sizeof actor->last_heard, message->chat.text);
    if (message->type == MSG_GO && !race->resumed)
        actor->was_refused = false;
    actor->lines_seen += message->type == MSG_CHAT;
    actor->hops |= strcmp(actor->last_reason, "moved") == 0;
    partner_take(&actor->partner, &actor->client, message);
    check_client(actor, message);
    MessageType type = message->type;
    actor->was_refused |= type == MSG_ERROR && message->error.seq.set;
    if (type == MSG_ERROR || type == MSG_REPORT || type == MSG_EVENT_CREATED || type == MSG_EVENT ||
        type == MSG_EVENT_LOG)
        message_keep(&actor->answer, message);
}

static Millis on_tick(void *owner, Millis now) {
    Actor *actor = owner;
    return partner_act(&actor->partner, &actor->client, now);
}

static Intent next_step(void *owner, const Race *race) {
    Actor *actor = owner;
    Intent intent = bot_next_step(&actor->planner, race);
    if (actor->reacts)
        intent.asked_ms = max_u32(intent.asked_ms, millis_since(race->began_at, clock_of(actor)));
    return intent;
}

Actor *world_add(World *world, const char *strategy, Millis round_trip) {
    Actor *actor = world->actors;
    while (actor->alive)
        assert_true(++actor < world->actors + MAX_ACTORS);
    *actor = (Actor){
        .world = world,
        .alive = true,
        .clock_offset = random_below(&world->random, UINT32_MAX),
        .one_way_delay = round_trip / 2,
    };
    BotProfile profile;
    Problem problem;
    assert_true(profile_named(&profile, strategy, "hard", &problem));
    planner_init(&actor->planner, profile, "the same play");
    ClientConfig config = {
        .step_source = {strategy ? next_step : NULL, actor},
        .on_message = on_message,
        .on_tick = strategy ? on_tick : NULL,
        .owner = actor,
        .bot = strategy != NULL,
    };
    client_init(&actor->client, &config);
    return actor;
}

Actor *world_admin(World *world) {
    Actor *actor = world_add(world, NULL, 0);
    actor->client.config.admin_token = ADMIN_TOKEN;
    return actor;
}

static bool find_token(const Keyring *keyring, const Token *server, const char *name, Token *token,
                       Problem *problem) {
    (void)server;
    (void)name;
    (void)problem;
    *token = ((const Actor *)keyring->self)->token;
    return true;
}

static void note_accepted(const Keyring *keyring, const Token *server, const char *name) {
    const Actor *actor = keyring->self;
    assert_string_equal(server->text, actor->world->disk.records.server_id.text);
    check_owner(actor->world->ledger, name, &actor->token);
}

void actor_name(Actor *actor, const char *name, const char *secret) {
    text_copy(actor->client.name, sizeof actor->client.name, name);
    if (!secret)
        return;
    actor->token = token_from_text(secret);
    actor->client.config.keyring =
        (Keyring){find_token, note_accepted, .self = actor, .claims = true};
}

void actor_probe(Actor *actor) {
    Client *client = &actor->client;
    if (actor->wire && client->status != CLIENT_CLOSED)
        message_encode(&(Message){MSG_PING, .ping = {++client->ping_id}}, &client->output);
    actor->wakes_at = 0;
}

static void let_go(Actor *actor) {
    if (actor->wire)
        actor->wire->actor = NULL;
    actor->wire = NULL;
}

void actor_vanish(Actor *actor) {
    if (actor->wire && actor->client.status != CLIENT_CLOSED)
        actor->wire->silent = true;
    let_go(actor);
    client_free(&actor->client);
    planner_free(&actor->planner);
    partner_free(&actor->partner);
    message_free(&actor->answer);
    actor->alive = false;
}

void actor_cut(Actor *actor) {
    if (!actor->wire)
        return;
    pipe_clear(&actor->wire->to_server);
    let_go(actor);
    client_disconnected(&actor->client, "cut", clock_of(actor));
    actor->wakes_at = 0;
}

void actor_stall(Actor *actor, Millis duration) {
    if (actor->wire)
        actor->wire->to_server.stalled_until = actor->wire->to_client.stalled_until =
            actor->world->now + duration;
}

void actor_suffer(Actor *actor) {
    World *world = actor->world;
    uint32_t fate = random_below(&world->random, 20);
    if (fate < 8) {
        actor_cut(actor);
    } else if (fate < 16) {
        actor_stall(actor, fate < 15 ? random_below(&world->random, 1500) : 9000);
    } else if (fate < 18 && actor->wire) {
        actor->wire->silent = true;
    } else if (fate == 18) {
        client_quit(&actor->client);
        actor->wakes_at = 0;
    } else {
        actor_vanish(actor);
    }
}

void actor_send(Actor *actor, Message message) {
    client_send(&actor->client, &message);
    actor->wakes_at = 0;
}

const Message *actor_ask(Actor *actor, Message question) {
    WORLD_RUN_UNTIL(actor->world, actor->client.status == CLIENT_ONLINE);
    message_free(&actor->answer);
    actor->answer = (Message){MSG_COUNT};
    actor_send(actor, question);
    WORLD_RUN_UNTIL(actor->world, actor->answer.type != MSG_COUNT);
    return &actor->answer;
}

static bool is_in_use(const Wire *wire) {
    return wire->peer || wire->actor || wire->awaits_accept;
}

static void accept_wire(World *world, Wire *wire) {
    if (!wire->awaits_accept || world->is_stalled)
        return;
    wire->awaits_accept = false;
    wire->peer =
        server_connect(world->server, (uint64_t)(wire - world->wires), &LOOPBACK, world->now);
}

static void dial(Actor *actor) {
    World *world = actor->world;
    Wire *wire = world->wires;
    while (wire < world->wires + MAX_WIRES && is_in_use(wire))
        wire++;
    if (actor->unreachable || !world->server || wire == world->wires + MAX_WIRES) {
        client_disconnected(&actor->client, "unreachable", clock_of(actor));
        return;
    }
    pipe_clear(&wire->to_server);
    pipe_clear(&wire->to_client);
    delta_reader_reset(&wire->deltas);
    Pipe pipe = {.delay = actor->one_way_delay, .splits = actor->splits};
    *wire = (Wire){pipe,
                   pipe,
                   .actor = actor,
                   .awaits_accept = true,
                   .restarts = world->restarts,
                   .last_pong = actor->client.ping_id};
    world->wires_used += wire == world->wires + world->wires_used;
    accept_wire(world, wire);
    actor->wire = wire;
    client_connected(&actor->client, clock_of(actor));
}

/* Only when the client asked to be woken, or has had input, so a missing deadline shows. */
static void service(Actor *actor) {
    Client *client = &actor->client;
    if (!actor->alive || clock_of(actor) < actor->wakes_at)
        return;
    actor->wakes_at = client_tick(client, clock_of(actor));
    if (client->connection != CONNECTION_UP)
        let_go(actor);
    if (client->connection == CONNECTION_DIALING && client->status != CLIENT_CLOSED) {
        dial(actor);
        actor->wakes_at = 0;
    }
    if (actor->wire) {
        pipe_write(&actor->wire->to_server, client->output.bytes, client->output.length,
                   actor->world->now);
        buffer_consume(&client->output, client->output.length);
    }
    if (client->status == CLIENT_CLOSED)
        let_go(actor);
}

static void write_output(void *context, uint64_t link, const uint8_t *bytes, size_t length,
                         bool last) {
    World *world = context;
    Wire *wire = &world->wires[link];
    assert_true(wire->peer);
    check_output(world, wire, bytes, length);
    wire->writes += length > 0;
    pipe_write(&wire->to_client, bytes, length, world->now);
    if (last)
        wire->peer = 0;
}

static void after_server_event(World *world) {
    world->awake_at = world->now;
    check_server(world);
    check_held_messages(world);
    event_checker_check_games(world);
    server_flush(world->server, write_output, world);
}

static void carry(World *world, Wire *wire) {
    Buffer piece = {0};
    accept_wire(world, wire);
    while (wire->peer && !world->is_stalled &&
           pipe_read(&wire->to_server, &world->random, world->now, &piece)) {
        server_receive(world->server, wire->peer, piece.bytes, piece.length, world->now);
        after_server_event(world);
        piece.length = 0;
    }
    if (wire->peer && !world->is_stalled && !wire->actor && !wire->to_server.first) {
        server_disconnect(world->server, wire->peer, world->now);
        wire->peer = 0;
        after_server_event(world);
    }

    Actor *actor = wire->actor;
    while (actor && pipe_read(&wire->to_client, &world->random, world->now, &piece)) {
        client_receive(&actor->client, piece.bytes, piece.length, clock_of(actor));
        actor->wakes_at = 0;
        piece.length = 0;
    }
    if (actor && !wire->peer && !wire->awaits_accept && !wire->to_client.first)
        actor_cut(actor);
    buffer_free(&piece);
}

static void work(World *world) {
    if (!world->job) {
        world->job = server_take_maze_job(world->server);
        world->job_done_at = world->now + world->job_duration;
    }
    if (world->job && world->now >= world->job_done_at) {
        server_run_maze_job(world->job);
        server_finish_maze_job(world->server, world->job, world->now);
        world->job = NULL;
        after_server_event(world);
    }
    for (StoreJob *job; (job = disk_work(&world->disk, world->server, world->now));) {
        check_store_job(world, job);
        server_finish_store_job(world->server, job, world->now);
        after_server_event(world);
    }
}

void world_run(World *world, Millis duration) {
    for (Millis end = world->now + duration; world->now < end;) {
        bool server_runs = world->server && !world->is_stalled;
        world->now++;
        if (server_runs && world->now >= server_deadline(world->server)) {
            server_tick(world->server, world->now);
            after_server_event(world);
        }
        if (server_runs)
            work(world);
        for (Actor *actor = world->actors; actor < world->actors + MAX_ACTORS; actor++)
            service(actor);
        for (Wire *wire = world->wires; wire < world->wires + world->wires_used; wire++)
            if (is_in_use(wire) && !wire->silent)
                carry(world, wire);
    }
}

void world_crash(World *world, Millis downtime) {
    KeptRooms *kept = kept_rooms_note(world);
    server_shut_down(world->server, world->now);
    if (world->job)
        server_finish_maze_job(world->server, world->job, world->now);
    world->job = NULL;
    server_free(world->server);
    world->server = NULL;
    disk_drop_jobs(&world->disk, world->now);
    for (Wire *wire = world->wires; wire < world->wires + MAX_WIRES; wire++) {
        wire->peer = 0;
        wire->awaits_accept = false;
    }
    world_run(world, downtime);
    world->restarts++;
    start_server(world, random_token(&world->random).text);
    after_server_event(world);
    kept_rooms_check(kept, world, downtime);
    check_shown_places(world);
}

void world_restart(World *world, Millis downtime) {
    finish_store_jobs(world);
    check_server(world);
    server_hand_over(world->server, world->now);
    server_flush(world->server, write_output, world);
    finish_store_jobs(world);
    world_crash(world, downtime);
}

/* The pump counts from when it last woke, which may be one pulse before the stall began. */
void world_stall(World *world, Millis duration) {
    Millis early = earliest(random_below(&world->random, 100), world->now - world->awake_at);
    world->is_stalled = true;
    world_run(world, duration);
    world->is_stalled = false;
    server_note_stall(world->server, early + duration, world->now);
    after_server_event(world);
}

void world_suffer(World *world) {
    static void (*const FATES[])(World *, Millis) = {world_crash, world_crash, world_restart,
                                                     world_stall};
    Millis duration = random_below(&world->random, 3000);
    FATES[random_below(&world->random, COUNT_OF(FATES))](world, duration);
}

static Actor *enter(World *world, const char *strategy, Millis round_trip, Message entry) {
    Actor *actor = world_add(world, strategy, round_trip);
    WORLD_RUN_UNTIL(world, actor->client.status == CLIENT_ONLINE);
    actor_send(actor, entry);
    WORLD_RUN_UNTIL(world, client_room(&actor->client));
    actor_send(actor, (Message){MSG_READY, .ready = {true}});
    return actor;
}

Actor *world_host(World *world, const char *strategy, Millis round_trip, SettingsPatch settings) {
    return enter(world, strategy, round_trip, (Message){MSG_CREATE, .settings = settings});
}

Actor *world_guest(Actor *of, const char *strategy, Millis round_trip) {
    RoomCode code;
    Problem problem;
    assert_true(room_code_parse(client_room(&of->client)->code, &code, &problem));
    return enter(of->world, strategy, round_trip, (Message){MSG_JOIN, .join = {code.text}});
}

void world_free(World *world) {
    for (Actor *actor = world->actors; actor < world->actors + MAX_ACTORS; actor++)
        if (actor->alive)
            actor_vanish(actor);
    world->job_duration = world->job_done_at = world->disk.full_until = 0;
    for (Millis end = world->now + LONGEST_DEADLINE_MS; world->now < end; world->now += 1000)
        world_run(world, 1);

    check_shown_places(world);
    check_nothing_counts_twice(world);
    ServerCounts left = server_counts(world->server);
    assert_int_equal(left.connections + left.players + left.rooms + left.deadlines, 0);
    assert_int_equal(world->server->players.names.count, 0);
    assert_int_equal(world->server->runtime.store_jobs_out, 0);
    for (Wire *wire = world->wires; wire < world->wires + MAX_WIRES; wire++) {
        pipe_clear(&wire->to_server);
        pipe_clear(&wire->to_client);
        delta_reader_reset(&wire->deltas);
    }
    server_free(world->server);
    disk_close(&world->disk);
    ledger_free(world->ledger);
    event_checker_free(world->event_checker);
    random_close(&world->random);
    free(world);
}
