#include "server/web/metrics.h"

#include <inttypes.h>

static const char *const DROP_NAMES[DROP_REASONS] = {"idle", "stalled", "flooding"};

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

/* Every word is the program's own, so none needs escaping. */
static void add_labelled(Family family, const char *label, const char *word, uint64_t value) {
    buffer_printf(family.out, "mazerace_%s{%s=\"%s\"} %" PRIu64 "\n", family.name, label, word,
                  value);
}

static void print_game(const ServerMetrics *metrics, Buffer *out) {
    const Totals *totals = metrics->totals;
    add(begin(out, "gauge", "players", "Players, with those whose seats wait for them."),
        metrics->players);
    Family rooms = begin(out, "gauge", "rooms", "Open rooms, private ones too.");
    for (size_t phase = 0; phase < PHASE_COUNT; phase++)
        add_labelled(rooms, "phase", PHASE_NAMES[phase], metrics->rooms[phase]);
    add(begin(out, "counter", "moves_total", "Steps that were accepted."), totals->moves);
    add(begin(out, "counter", "games_total", "Games that came to their results."), totals->games);
    Family refusals = begin(out, "counter", "refusals_total", "Errors sent, by the wire's code.");
    for (ErrorCode code = 0; code < ERROR_CODE_COUNT; code++)
        if (totals->refusals[code] > 0)
            add_labelled(refusals, "reason", ERROR_NAMES[code], totals->refusals[code]);
    add(begin(out, "gauge", "store_queue_jobs", "Saves and queries that are not yet done."),
        metrics->store_queue);
    add(begin(out, "counter", "store_errors_total", "Saves and queries that the database failed."),
        totals->store_errors);
}

static void print_web(const Web *web, Buffer *out) {
    add(begin(out, "gauge", "web_spectators", "WebSockets that watch a room."), web->spectators);
    Family requests = begin(out, "counter", "web_requests_total", "Requests, by their answer.");
    for (unsigned status = 0; status < HTTP_STATUSES; status++) {
        if (web->responses[status] == 0 && status != 200)
            continue;
        char word[8];
        snprintf(word, sizeof word, "%u", status);
        add_labelled(requests, "status", word, web->responses[status]);
    }
    add(begin(out, "gauge", "web_waiting_requests", "Requests under /api/ that wait their turn."),
        web->desk.light.count + web->desk.heavy.count);
    add(begin(out, "gauge", "web_queued_bytes", "Output that waits to be sent to browsers."),
        web->queued_bytes);
    Family drops = begin(out, "counter", "web_drops_total", "Connections that were cut off.");
    for (size_t reason = 0; reason < DROP_REASONS; reason++)
        add_labelled(drops, "reason", DROP_NAMES[reason], web->drops[reason]);
}

static void print_lag(const Lag *lag, Buffer *out) {
    begin(out, "histogram", "loop_lag_seconds", "How late a timer is, twice a second.");
    Family buckets = {out, "loop_lag_seconds_bucket"};
    for (size_t i = 0; i < LAG_BUCKETS; i++) {
        char bound[16];
        snprintf(bound, sizeof bound, "%g", LAG_BOUNDS_MS[i] / 1e3);
        add_labelled(buckets, "le", bound, lag->within[i]);
    }
    add_labelled(buckets, "le", "+Inf", lag->samples);
    buffer_printf(out, "mazerace_loop_lag_seconds_sum %.6f\n", (double)lag->total_ns / 1e9);
    add((Family){out, "loop_lag_seconds_count"}, lag->samples);
}

void metrics_print(const Web *web, Buffer *out) {
    ServerMetrics metrics = server_metrics(web->pump->server);
    add_labelled(begin(out, "gauge", "build_info", "The server's version."), "version",
                 web->config.version, 1);
    add(begin(out, "gauge", "start_time_seconds", "When the server started, since 1970."),
        web->started_ms / 1000);
    Family connections = begin(out, "gauge", "connections", "Open connections.");
    add_labelled(connections, "kind", "terminal", metrics.connections);
    add_labelled(connections, "kind", "web", web->visitors.count);
    print_game(&metrics, out);
    print_lag(&web->lag, out);
    print_web(web, out);
}
