#include "server/web/metrics.h"

#include <inttypes.h>
#include <stddef.h>
#include <string.h>

#include "net/loop.h"

enum { LAG_PERIOD_MS = 500, NS_IN_A_MS = 1000 * 1000 };

/* libuv's timers are good to a millisecond, so nothing finer would mean anything. */
static const uint32_t LAG_BOUNDS_MS[LAG_BUCKETS] = {2, 5, 10, 25, 50, 100, 250, 500, 1000, 5000};

static const char *const DROP_NAMES[DROP_REASONS] = {"idle", "stalled", "flooding"};

static void sample_lag(uv_timer_t *timer);

static void await_sample(LoopMetrics *metrics) {
    uv_update_time(metrics->timer.loop);
    metrics->due_ns = uv_hrtime() + (uint64_t)LAG_PERIOD_MS * NS_IN_A_MS;
    uv_timer_start(&metrics->timer, sample_lag, LAG_PERIOD_MS, 0);
}

static void sample_lag(uv_timer_t *timer) {
    LoopMetrics *metrics = timer->data;
    uint64_t now = uv_hrtime(), late_ns = now > metrics->due_ns ? now - metrics->due_ns : 0;
    metrics->samples++;
    metrics->total_lag_ns += late_ns;
    for (size_t i = 0; i < LAG_BUCKETS; i++)
        metrics->buckets[i] += late_ns <= (uint64_t)LAG_BOUNDS_MS[i] * NS_IN_A_MS;
    await_sample(metrics);
}

void metrics_start(LoopMetrics *metrics, uv_loop_t *loop) {
    metrics->started_ms = loop_date_ms();
    uv_timer_init(loop, &metrics->timer);
    metrics->timer.data = metrics;
    await_sample(metrics);
}

typedef struct {
    Buffer *out;
    const char *name;
} Family;

static Family begin(Buffer *out, const char *type, const char *name, const char *help) {
    buffer_printf(out, "# HELP mazerace_%s %s\n# TYPE mazerace_%s %s\n", name, help, name, type);
    return (Family){out, name};
}

static void add(Family family, uint64_t value) {
    buffer_printf(family.out, "mazerace_%s %" PRIu64 "\n", family.name, value);
}

/* A server's address is typed by its host, so a word ends before anything that needs escaping. */
static void add_labelled(Family family, const char *label, const char *word, uint64_t value) {
    buffer_printf(family.out, "mazerace_%s{%s=\"%.*s\"} %" PRIu64 "\n", family.name, label,
                  (int)strcspn(word, "\"\\\n"), word, value);
}

static void print_game(const ServerMetrics *metrics, Buffer *out) {
    const Totals *totals = metrics->totals;
    add(begin(out, "gauge", "players", "Players, with those whose seats wait for them."),
        metrics->players);
    Family rooms = begin(out, "gauge", "rooms", "Open rooms, private ones too.");
    for (size_t phase = 0; phase < PHASE_COUNT; phase++)
        add_labelled(rooms, "phase", PHASE_NAMES[phase], metrics->rooms[phase]);
    Family events = begin(out, "gauge", "events", "Events, unlisted ones too.");
    for (EventState state = 0; state < EVENT_STATES; state++)
        add_labelled(events, "state", EVENT_STATE_NAMES[state], metrics->events[state]);
    add(begin(out, "gauge", "event_games", "Events' games that are under way."),
        metrics->event_games);
    add(begin(out, "counter", "moves_total", "Steps that were accepted."), totals->moves);
    add(begin(out, "counter", "games_total", "Games that came to their results."), totals->games);
    Family refusals = begin(out, "counter", "refusals_total", "Errors sent, by the wire's code.");
    for (ErrorCode code = 0; code < ERROR_CODE_COUNT; code++)
        if (totals->refusals[code] > 0)
            add_labelled(refusals, "reason", ERROR_NAMES[code], totals->refusals[code]);
    begin(out, "counter", "stalled_seconds_total", "Time in which the server did not run.");
    buffer_printf(out, "mazerace_stalled_seconds_total %.3f\n", (double)totals->stalled_ms / 1e3);
    add(begin(out, "gauge", "store_queue_jobs", "Saves and queries that are not yet done."),
        metrics->store_queue);
    add(begin(out, "counter", "store_errors_total", "Saves and queries that the database failed."),
        totals->store_errors);
    Family warnings = begin(out, "gauge", "warning", "1 while the server has this warning.");
    for (Warning warning = 0; warning < WARNING_KINDS; warning++)
        add_labelled(warnings, "kind", WARNING_TEXTS[warning].name,
                     metrics->warnings.applies[warning]);
}

static void print_cluster(const ServerMetrics *metrics, Buffer *out) {
    static const struct {
        const char *name, *help;
        size_t offset;
    } GAUGES[] = {
        {"cluster_players", "Each server's players.", offsetof(Member, status.players)},
        {"cluster_rooms", "Each server's rooms.", offsetof(Member, status.rooms)},
        {"cluster_races", "Each server's games under way.", offsetof(Member, status.races)},
        {"cluster_store_queue_jobs", "Each server's saves and queries that are not yet done.",
         offsetof(Member, status.store_queue)},
    };
    if (metrics->member_count == 0)
        return;
    for (size_t i = 0; i < COUNT_OF(GAUGES); i++) {
        Family family = begin(out, "gauge", GAUGES[i].name, GAUGES[i].help);
        for (const Member *member = metrics->members;
             member < metrics->members + metrics->member_count; member++)
            add_labelled(family, "server", member->status.address,
                         *(const uint32_t *)((const char *)member + GAUGES[i].offset));
    }
    Family up = begin(out, "gauge", "cluster_up", "1 while that server renews its lease in time.");
    for (size_t i = 0; i < metrics->member_count; i++)
        add_labelled(up, "server", metrics->members[i].status.address,
                     member_is_responsive(&metrics->members[i]));
    add(begin(out, "counter", "redirects_total", "Clients sent to another server."),
        metrics->totals->redirects);
    add(begin(out, "counter", "relays_total", "Connections carried on to another server."),
        metrics->totals->relays);
}

/* With no backup, the age is infinite, so that one alert covers that too. */
static void print_upkeep(Date last_backup, const Certificate *certificate, Buffer *out) {
    Date now = (Date)(loop_date_ms() / 1000);
    Family age = begin(out, "gauge", "backup_age_seconds", "Since the last admin backup.");
    if (last_backup)
        add(age, now - min_u32(last_backup, now));
    else
        buffer_printf(out, "mazerace_%s +Inf\n", age.name);
    add(begin(out, "gauge", "certificate_expiry_time_seconds",
              "When the game's certificate expires, since 1970."),
        certificate_expiry(certificate));
}

static void print_web(const Http *http, const ApiQueue *api, Buffer *out) {
    add(begin(out, "gauge", "web_spectators", "WebSockets that watch a room."), http->websockets);
    Family requests = begin(out, "counter", "web_requests_total", "Requests, by their answer.");
    for (unsigned status = 0; status < HTTP_STATUSES; status++) {
        if (http->responses[status] == 0 && status != 200)
            continue;
        char word[8];
        snprintf(word, sizeof word, "%u", status);
        add_labelled(requests, "status", word, http->responses[status]);
    }
    add(begin(out, "gauge", "web_waiting_requests", "Requests under /api/ that wait their turn."),
        api->light.waiting_count + api->heavy.waiting_count);
    add(begin(out, "gauge", "web_queued_bytes", "Output that waits to be sent to browsers."),
        http->policy.output.queued);
    Family drops = begin(out, "counter", "web_drops_total", "Connections that were cut off.");
    for (size_t reason = 0; reason < DROP_REASONS; reason++)
        add_labelled(drops, "reason", DROP_NAMES[reason], http->drops[reason]);
}

static void print_lag(const LoopMetrics *loop, Buffer *out) {
    begin(out, "histogram", "loop_lag_seconds", "How late a timer is, twice a second.");
    Family buckets = {out, "loop_lag_seconds_bucket"};
    for (size_t i = 0; i < LAG_BUCKETS; i++) {
        char bound[16];
        snprintf(bound, sizeof bound, "%g", LAG_BOUNDS_MS[i] / 1e3);
        add_labelled(buckets, "le", bound, loop->buckets[i]);
    }
    add_labelled(buckets, "le", "+Inf", loop->samples);
    buffer_printf(out, "mazerace_loop_lag_seconds_sum %.6f\n", (double)loop->total_lag_ns / 1e9);
    add((Family){out, "loop_lag_seconds_count"}, loop->samples);
}

void metrics_print(const LoopMetrics *loop, const Http *http, const ApiQueue *api, Buffer *out) {
    ServerMetrics metrics = server_metrics(api->pump->server);
    add_labelled(begin(out, "gauge", "build_info", "The server's version."), "version",
                 http->config->version, 1);
    add(begin(out, "gauge", "start_time_seconds", "When the server started, since 1970."),
        loop->started_ms / 1000);
    Family connections = begin(out, "gauge", "connections", "Open connections.");
    add_labelled(connections, "kind", "terminal", metrics.connections);
    add_labelled(connections, "kind", "web", http->limits.connections);
    print_game(&metrics, out);
    print_cluster(&metrics, out);
    print_upkeep(max_u32(metrics.totals->last_backup, http->config->last_backup_at_start),
                 &api->pump->policy.certificate, out);
    print_lag(loop, out);
    print_web(http, api, out);
}
