#include "tests/fuzz/rig.h"

#include "base/memory.h"
#include "maze/search.h"
#include "protocol/codec.h"
#include "server/core/room/maze_job.h"
#include "server/store/tables.h"
#include "tests/fuzz/fuzz.h"
#include "tests/sim/counts.h"

enum { MOST_TURNS = 1500, MOST_CELLS = 20000, MOST_CELLS_IN_A_MAZE = 400 };

static const Remote LOOPBACK = {.address = "127.0.0.1", .is_loopback = true};

static void drop_client(RigLine *line) {
    if (!line->has_client)
        return;
    client_free(&line->client);
    planner_free(&line->planner);
    partner_free(&line->partner);
    line->has_client = false;
}

static void hang_up(Rig *rig, RigLine *line) {
    server_disconnect(rig->server, line->peer, rig->now);
    line->peer = 0;
}

static const DigestText FINGERPRINT = {"f1"};

static void dial(Rig *rig, RigLine *line) {
    hang_up(rig, line);
    line->peer =
        server_connect(rig->server, (uint64_t)(line - rig->lines), &line->remote, rig->now);
    if (line->is_secure)
        server_secure(rig->server, line->peer, &FINGERPRINT);
}

void rig_cut(Rig *rig, RigLine *line) {
    hang_up(rig, line);
    if (line->has_client && line->client.connection == CONNECTION_UP)
        client_disconnected(&line->client, "cut", rig->now);
    line->wakes_at = 0;
}

void rig_connect(Rig *rig, RigLine *line, const Remote *remote) {
    drop_client(line);
    line->remote = *remote;
    dial(rig, line);
}

static void on_message(void *owner, Message *message) {
    RigLine *line = owner;
    if (message->type == MSG_GO && !line->client.race.resumed)
        planner_prepare(&line->planner, &line->client.race.maze);
    partner_take(&line->partner, &line->client, message);
}

static Millis on_tick(void *owner, Millis now) {
    RigLine *line = owner;
    return partner_act(&line->partner, &line->client, now);
}

static bool find_token(const Keyring *keyring, const Token *server, const char *name, Token *token,
                       Problem *problem) {
    (void)keyring;
    (void)server;
    (void)problem;
    *token = token_from_text(name);
    return true;
}

static void note_accepted(const Keyring *keyring, const Token *server, const char *name) {
    (void)keyring;
    (void)server;
    (void)name;
}

void rig_add_client(Rig *rig, RigLine *line, const char *name, const char *admin_token,
                    bool plays) {
    drop_client(line);
    hang_up(rig, line);
    *line = (RigLine){.remote = LOOPBACK, .has_client = true};
    BotProfile profile;
    Problem problem;
    REQUIRE_OK(profile_named(&profile, "optimal", "hard", &problem), &problem);
    planner_init(&line->planner, profile, "fuzz");
    ClientConfig config = {
        .name = name,
        .admin_token = admin_token,
        .bot = plays,
        .wants_targets = true,
        .keyring = {find_token, note_accepted, .claims = true},
        .step_source = {plays ? bot_next_step : NULL, &line->planner},
        .on_message = on_message,
        .on_tick = plays ? on_tick : NULL,
        .owner = line,
    };
    client_init(&line->client, &config);
}

static void serve_client(Rig *rig, RigLine *line) {
    Client *client = &line->client;
    if (!line->has_client || rig->now < line->wakes_at)
        return;
    line->wakes_at = client_tick(client, rig->now);
    if (client->status != CLIENT_CLOSED && client->connection == CONNECTION_DIALING) {
        dial(rig, line);
        client->fingerprint = line->is_secure ? FINGERPRINT : (DigestText){0};
        client_connected(client, rig->now);
        line->wakes_at = 0;
    }
    if (client->output.length > 0)
        server_receive(rig->server, line->peer, client->output.bytes, client->output.length,
                       rig->now);
    buffer_consume(&client->output, client->output.length);
    if (client->status == CLIENT_CLOSED)
        drop_client(line);
}

static void check_reply(Rig *rig, const uint8_t *bytes, size_t size) {
    Message reply;
    Problem problem;
    REQUIRE_OK(message_decode(bytes, size, TO_CLIENT, &reply, &problem) == DECODED, &problem);
    heard_note(&rig->heard, &reply);
    message_free(&reply);
}

static void take_output(void *context, uint64_t link, const uint8_t *bytes, size_t length,
                        bool last) {
    Rig *rig = context;
    REQUIRE(link < RIG_LINES && rig->lines[link].peer);
    RigLine *line = &rig->lines[link];
    for (size_t at = 0, size = 0; at < length; at += size) {
        REQUIRE(prescan(bytes + at, length - at, REPLY_MAX_BYTES, &size) == SCAN_COMPLETE);
        check_reply(rig, bytes + at, size);
    }
    if (line->has_client && line->client.connection == CONNECTION_UP) {
        if (length > 0)
            client_receive(&line->client, bytes, length, rig->now);
        if (last)
            client_disconnected(&line->client, "closed", rig->now);
        line->wakes_at = 0;
    }
    if (last)
        line->peer = 0;
}

/* A maze that would be slow to make comes back undone, as from a search that goes on. */
void rig_work(Rig *rig) {
    MazeJob *job = rig->job ? rig->job : server_take_maze_job(rig->server);
    rig->job = NULL;
    if (!job)
        return;
    const MazeSearch *search = &job->setup.search;
    uint32_t cost = maze_spec_cost(&search->recipe.spec), tries = search->tries;
    if (cost <= MOST_CELLS_IN_A_MAZE && rig->cells_left > 0) {
        server_run_maze_job(job);
        rig->cells_left -= min_u32(rig->cells_left, (search->tries - tries) * cost);
    }
    server_finish_maze_job(rig->server, job, rig->now);
}

static bool has_disk_work(Rig *rig) {
    StoreQueue more = server_take_store_jobs(rig->server);
    store_queue_join(&rig->waiting, &more);
    return rig->waiting.first != NULL;
}

void rig_work_disk(Rig *rig) {
    if (!has_disk_work(rig))
        return;
    StoreQueue done = {0};
    if (rig->waiting.first->kind == STORE_BACK_UP) {
        StoreJob *backup = store_queue_take(&rig->waiting);
        backup->refusal = ERROR_STORE_FAILED;
        problem_set(&backup->problem, "a fuzzer writes no files");
        store_queue_add(&done, backup);
    } else {
        store_work(rig->store, &rig->waiting, &done);
    }
    for (StoreJob *job; (job = store_queue_take(&done));)
        server_finish_store_job(rig->server, job, rig->now);
}

static void drain_disk(Rig *rig) {
    while (has_disk_work(rig))
        rig_work_disk(rig);
}

void rig_protect_disk(Rig *rig, bool read_only) {
    sql_script(&rig->store->sql, read_only ? "PRAGMA query_only = ON" : "PRAGMA query_only = OFF");
}

/* One turn of the loop. Returns when the next is due. */
static Millis turn(Rig *rig) {
    server_set_date(rig->server, rig->now + rig->date_offset_ms, rig->now);
    rig->heard.date = (Date)((rig->now + rig->date_offset_ms) / 1000);
    server_tick(rig->server, rig->now);
    for (RigLine *line = rig->lines; line < rig->lines + RIG_LINES; line++)
        serve_client(rig, line);
    if (!rig->worker_is_slow)
        rig_work(rig);
    else if (!rig->job)
        rig->job = server_take_maze_job(rig->server);
    if (!rig->disk_is_slow)
        drain_disk(rig);
    server_flush(rig->server, take_output, rig);

    Millis due = server_deadline(rig->server);
    for (const RigLine *line = rig->lines; line < rig->lines + RIG_LINES; line++)
        if (line->has_client)
            due = earliest(due, line->wakes_at);
    return due;
}

void rig_run(Rig *rig, Millis duration) {
    Millis end = rig->now + duration;
    for (Millis due; (due = turn(rig)) <= end && rig->turns_left > 0; rig->turns_left--)
        rig->now = due > rig->now ? due : rig->now;
    rig->now = end;
}

static void check_log_line(LogLevel level, const char *line) {
    (void)level;
    require_plain(line);
}

/* Whatever one server has saved, the next must be able to load. */
static void start(Rig *rig) {
    ServerConfig config = SERVER_DEFAULTS;
    config.records = &rig->records;
    config.admin_token = ADMIN_TOKEN;
    config.keeps_rooms = true;
    config.log = check_log_line;
    config.limits.max_connections = RIG_LINES - 1;
    config.limits.max_rooms = RIG_LINES - 2;
    Buffer secret = {0};
    buffer_printf(&secret, "start %u", rig->starts++);
    rig->server = server_new(&config, buffer_text(&secret));
    buffer_free(&secret);
    server_set_date(rig->server, rig->now + rig->date_offset_ms, rig->now);
    drain_disk(rig);
    Problem problem;
    if (!server_check_loaded(rig->server, &problem))
        fuzz_fail(__FILE__, __LINE__, problem.text);
}

static void stop(Rig *rig, bool crash) {
    if (!crash) {
        server_shut_down(rig->server, rig->now);
        server_flush(rig->server, take_output, rig);
        REQUIRE(server_counts(rig->server).connections == 0);
        drain_disk(rig);
    }
    for (RigLine *line = rig->lines; line < rig->lines + RIG_LINES; line++)
        rig_cut(rig, line);
    if (rig->job)
        server_finish_maze_job(rig->server, rig->job, rig->now);
    rig->job = NULL;
    for (StoreJob *job; (job = store_queue_take(&rig->waiting));)
        store_job_free(job);
    server_free(rig->server);
}

void rig_restart(Rig *rig, bool crash) {
    stop(rig, crash);
    start(rig);
}

Rig *rig_new(void) {
    Rig *rig = MEM_NEW(Rig);
    Problem problem;
    rig->store = store_open(":memory:", &(StoreConfig){.keep_bytes = 2000}, &problem);
    REQUIRE_OK(rig->store, &problem);
    rig->records = (ServerRecords){token_from_text("id"), token_from_text("secret")};
    rig->now = 1000000;
    rig->date_offset_ms = FUZZ_DATE * 1000ULL;
    rig->turns_left = MOST_TURNS;
    rig->cells_left = MOST_CELLS;
    start(rig);
    return rig;
}

void rig_free(Rig *rig) {
    for (RigLine *line = rig->lines; line < rig->lines + RIG_LINES; line++) {
        drop_client(line);
        hang_up(rig, line);
    }
    rig->worker_is_slow = rig->disk_is_slow = false;
    rig_protect_disk(rig, false); /* A save of the rooms is tried again until it succeeds. */
    rig->turns_left = MOST_TURNS;
    rig_run(rig, 2 * 3600 * 1000);

    ServerCounts left = server_counts(rig->server);
    REQUIRE(left.connections == 0 && left.players == 0);
    REQUIRE(rig->server->players.names.count == 0 && rig->server->runtime.store_jobs_out == 0);
    /* An event goes on without anyone. */
    REQUIRE(rig->server->events.stored_count > 0 || left.rooms + left.deadlines == 0);
    stop(rig, false);
    if (rig->heard.words[HEARD_EVENT][0][0]) {
        start(rig);
        stop(rig, false);
    }
    store_close(rig->store);
    free(rig);
}
