/* Puts the web's parts together, and routes each request to one of them. */
#include "server/web/web.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/memory.h"
#include "net/loop.h"
#include "server/io/listener.h"
#include "server/web/live.h"
#include "server/web/metrics.h"
#include "server/web/password.h"

enum { DRAIN_MS = 500, DRAIN_POLL_MS = 5 };

static const HttpRefusal NOT_FOUND = {404, "no_such_route", "there is no such page or route"};
static const HttpRefusal NOT_UPGRADED = {
    400, "bad_request",
    "/live and /play are WebSockets: a proxy must pass on the Upgrade and Connection headers"};

static const HttpRefusal NO_PLAY = {403, "no_web_play",
                                    "this server's host has not turned on --web-play"};
static const HttpRefusal OTHER_ORIGIN = {
    403, "forbidden",
    "only this server's own pages may open /play. A proxy must pass on the Host header"};

struct Web {
    WebConfig config;
    Pump *pump;
    Listener listener;
    TaskQueue tasks;
    Http http;
    ApiQueue api;
    LoopMetrics metrics;
    uv_timer_t drain;
    Millis drain_ends; /* 0 until web_stop */
};

static void open_live(void *owner, Conn *conn, const Visitor *visitor, const HttpRequest *request) {
    Web *web = owner;
    live_open(web->pump, &web->tasks, conn, &visitor->address, request);
}

/* A spectator has nothing to send but pongs. */
static const WebSocketRoute LIVE = {{125, {.burst = 20, .interval_ms = 500}}, open_live};

static void open_play(void *owner, Conn *conn, const Visitor *visitor, const HttpRequest *request) {
    (void)request;
    pump_add_browser(((Web *)owner)->pump, conn, &visitor->address, visitor->used_https);
}

/* The frames carry one stream, on which the core sets the wire's own limits. These two only bound
 * what the core cannot see. The fastest pace takes 100 frames a second. */
static const WebSocketRoute PLAY = {{64 * 1024, {.burst = 4000, .interval_ms = 2}}, open_play};

static void route_websocket(const Web *web, HttpConnection *connection,
                            const HttpRequest *request) {
    const char *path = request->target.path;
    if (strcmp(path, "/live") == 0)
        http_upgrade(connection, &LIVE);
    else if (strcmp(path, "/play") != 0)
        http_refuse(connection, &NOT_FOUND);
    else if (!web->config.allows_play)
        http_refuse(connection, &NO_PLAY);
    else if (!proxy_is_same_origin(&web->config, request))
        http_refuse(connection, &OTHER_ORIGIN);
    else
        http_upgrade(connection, &PLAY);
}

static Response health_response(const Web *web) {
    ServerMetrics metrics = server_metrics(web->pump->server);
    Response response = {metrics.is_stopping ? 503 : 200, "text/plain; charset=utf-8"};
    /* Games go on despite a warning, so its status must not make a supervisor end them. */
    if (metrics.is_stopping || !warnings_describe(&metrics.warnings, &response.body))
        buffer_add_text(&response.body, metrics.is_stopping ? "stopping" : "ok");
    buffer_add_text(&response.body, "\n");
    return response;
}

static Response metrics_response(const Web *web) {
    Response response = {200, "text/plain; version=0.0.4; charset=utf-8"};
    metrics_print(&web->metrics, &web->http, &web->api, &response.body);
    return response;
}

static void route(void *owner, HttpConnection *connection, const HttpRequest *request) {
    Web *web = owner;
    const char *path = request->target.path;
    const Asset *asset = asset_at(path);
    bool is_socket =
        strcmp(path, "/live") == 0 || (strcmp(path, "/play") == 0 && !request->accepts_html);
    if (!password_admits(&web->config, connection, request))
        return;
    if (request->websocket_key)
        route_websocket(web, connection, request);
    else if (request->bad_target)
        http_refuse(connection, request->bad_target);
    else if (request_is_for_api(request))
        api_queue_add(&web->api, connection, request->target);
    else if (strcmp(path, "/healthz") == 0)
        http_respond(connection, health_response(web));
    else if (strcmp(path, "/metrics") == 0)
        http_respond(connection, metrics_response(web));
    else if (asset)
        http_send_asset(connection, asset);
    else if (!is_socket && request_is_for_page(request))
        http_respond(connection, response_redirect_to_page(&request->target));
    else
        http_refuse(connection, is_socket ? &NOT_UPGRADED : &NOT_FOUND);
}

bool web_is_built(Problem *problem) {
    (void)problem;
    return true;
}

/* A worker frees a tree of JSON as a great many small blocks. glibc would merge them all at some
 * later call, while it holds the heap that the loop needs too. */
static void merge_blocks_as_they_are_freed(void) {
#ifdef __GLIBC__
    mallopt(M_MXFAST, 0);
#endif
}

bool web_open(Web **opened, Pump *pump, const Address *address, const WebConfig *config,
              Address *shown, Problem *problem) {
    uv_loop_t *loop = pump->timer.loop;
    Web *web = *opened = MEM_NEW(Web);
    merge_blocks_as_they_are_freed();
    *web = (Web){*config,
                 pump,
                 {"--http", "give it only a port"},
                 .http = {&web->config, &web->tasks, route, web, {&web->config, pump->server}}};
    task_queue_open(&web->tasks, loop);
    api_queue_init(&web->api, &web->config, pump, &web->tasks);
    metrics_start(&web->metrics, loop);
    uv_timer_init(loop, &web->drain);
    web->drain.data = web;
    if (!listener_open(&web->listener, loop, address, problem))
        return false;
    *shown = listener_address_to_share(&web->listener);
    return http_open(&web->http, listener_take_socket(&web->listener), problem);
}

void web_reconfigure(Web *web, const WebConfig *config) {
    if (!web)
        return;
    web->config = *config;
    http_reconfigure(&web->http);
}

static void check_drain(uv_timer_t *timer) {
    Web *web = timer->data;
    bool is_api_idle = api_queue_drain(&web->api);
    if (web->http.daemon) {
        if (!http_drain(&web->http, loop_now() >= web->drain_ends) || !is_api_idle)
            return;
        http_close(&web->http);
    }
    task_queue_close(&web->tasks);
    loop_close_handle(&web->listener.tcp);
    loop_close_handle(&web->metrics.timer);
    loop_close_handle(timer);
}

void web_stop(Web *web) {
    if (!web || web->drain_ends)
        return;
    web->drain_ends = loop_now() + DRAIN_MS;
    uv_timer_start(&web->drain, check_drain, DRAIN_POLL_MS, DRAIN_POLL_MS);
    check_drain(&web->drain);
}

void web_free(Web *web) {
    free(web);
}
