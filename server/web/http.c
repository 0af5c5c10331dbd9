#include "server/web/http.h"

#include <fcntl.h>

#include "base/deflate.h"
#include "base/memory.h"
#include "net/loop.h"
#include "server/web/reply.h"

enum {
    /* The library keeps a request's head here, with a copy of its cookies and the reply's head. */
    CONNECTION_MEMORY_BYTES = 3 * MOST_HEAD_BYTES,
    REFUSED_TIMEOUT_MS = 1000,
    /* A smaller body is not charged to the budget, since dropping it would free next to nothing. */
    SMALLEST_CHARGE_BYTES = 16 * 1024,
};

typedef enum { AWAITING_REQUEST, HANDLING, SENDING, WEBSOCKET } HttpState;

/* The library's thread allocates it, and the loop frees it. */
struct HttpConnection {
    Http *http;
    struct MHD_Connection *handle;
    Address address;
    int socket; /* -1 once the library is about to close it */

    /* Only the library's thread uses these. */
    const HttpRefusal *bad_request;
    unsigned handler_calls;

    /* These belong to the loop while the request is suspended, and otherwise to the library. */
    HttpRequest request;
    struct MHD_Response *reply;
    unsigned status;
    unsigned send_timeout_s;
    struct MHD_UpgradeResponseHandle *upgrade;

    /* Only the loop uses the rest. */
    LIST_ENTRY(HttpConnection) entry;
    HttpState state;
    unsigned references;        /* one for the library, and one for a WebSocket */
    const HttpRefusal *refusal; /* NULL unless it is past a limit on connections */
    Visitor visitor;            /* of the latest request */
    AddressUsage *usage;
    Millis paused_until; /* after a 429, its next request waits until then */
    uv_timer_t timer;
    TaskFunction *on_timeout;
    void *timeout_argument;
    OutputQueue output;
    const WebSocketRoute *route;
    Conn *websocket;
};

/* ---- On the loop: timeouts and closing ---- */

static void on_timer(uv_timer_t *timer) {
    HttpConnection *connection = timer->data;
    connection->on_timeout(connection->timeout_argument);
}

void http_set_timeout(HttpConnection *connection, Millis delay, TaskFunction *on_timeout,
                      void *argument) {
    connection->on_timeout = on_timeout;
    connection->timeout_argument = argument;
    loop_set_timer(&connection->timer, on_timer, loop_now() + delay);
}

/* The library then finds the socket closed, and reports that as it would for any other. */
static void disconnect(void *owner) {
    HttpConnection *connection = owner;
    uv_mutex_lock(&connection->http->lock);
    if (connection->socket >= 0)
        shutdown(connection->socket, SHUT_RDWR);
    uv_mutex_unlock(&connection->http->lock);
    output_queue_stop(&connection->output);
}

static void drop(HttpConnection *connection, DropReason reason) {
    connection->http->drops[reason] += !connection->output.stopped;
    disconnect(connection);
}

static void drop_idle(void *connection) {
    drop(connection, DROP_IDLE);
}

static void drop_stalled(void *connection) {
    drop(connection, DROP_STALLED);
}

static void on_over_budget(void *connection, int status) {
    (void)status;
    drop_stalled(connection);
}

static void on_timer_closed(uv_handle_t *timer) {
    free(timer->data);
}

static void release(void *owner) {
    HttpConnection *connection = owner;
    Http *http = connection->http;
    if (--connection->references > 0)
        return;
    if (connection->refusal)
        http->refused--;
    else
        web_limits_release(&http->limits, connection->usage);
    if (connection->reply)
        MHD_destroy_response(connection->reply);
    output_queue_stop(&connection->output);
    LIST_REMOVE(connection, entry);
    uv_close((uv_handle_t *)&connection->timer, on_timer_closed);
    uv_mutex_lock(&http->lock);
    http->sockets--;
    uv_mutex_unlock(&http->lock);
}

/* ---- On the loop: requests and responses ---- */

/* The library's own timeout starts again with each byte, so it cannot bound a slow request. */
static void await_request(void *owner) {
    HttpConnection *connection = owner;
    Millis pause = millis_since(loop_now(), connection->paused_until);
    output_queue_refund(&connection->output, connection->output.queued);
    connection->state = AWAITING_REQUEST;
    http_set_timeout(connection, pause + web_request_timeout_ms(connection->http->config),
                     drop_idle, connection);
}

static void admit(void *owner) {
    HttpConnection *connection = owner;
    Http *http = connection->http;
    LIST_INSERT_HEAD(&http->connections, connection, entry);
    uv_timer_init(http->tasks->wakeup.loop, &connection->timer);
    connection->timer.data = connection;
    connection->references = 1;
    connection->output = (OutputQueue){&http->policy.output, on_over_budget, connection};
    bool is_proxy = proxy_is_trusted(http->config, &connection->address);
    connection->refusal =
        web_limits_admit(&http->limits, is_proxy ? NULL : &connection->address, &connection->usage);
    if (!connection->refusal)
        await_request(connection);
    else if (++http->refused <= http->config->most_lingering)
        http_set_timeout(connection, REFUSED_TIMEOUT_MS, disconnect, connection);
    else
        disconnect(connection);
}

static const HttpRefusal *check_request(HttpConnection *connection) {
    Http *http = connection->http;
    const HttpRefusal *refusal = NULL;
    connection->visitor =
        proxy_find_visitor(http->config, &connection->address, &connection->request);
    if (proxy_is_trusted(http->config, &connection->address))
        refusal = web_limits_admit_address(&http->limits, &connection->visitor.address,
                                           &connection->usage);
    return refusal ? refusal
                   : web_limits_check_request(&http->limits, connection->usage,
                                              connection->request.target.path);
}

static void handle_request(void *owner) {
    HttpConnection *connection = owner;
    Http *http = connection->http;
    Millis pause = millis_since(loop_now(), connection->paused_until);
    connection->state = HANDLING;
    if (connection->refusal) {
        http_refuse(connection, connection->refusal);
    } else if (pause > 0) {
        http_set_timeout(connection, pause, handle_request, connection);
    } else {
        const HttpRefusal *too_soon = check_request(connection);
        uv_timer_stop(&connection->timer);
        if (too_soon) {
            /* A proxy's connection may next carry someone else's request. */
            if (!proxy_is_trusted(http->config, &connection->address))
                connection->paused_until = loop_now() + RETRY_AFTER_MS;
            http_refuse(connection, too_soon);
        } else {
            http->on_request(http->owner, connection, &connection->request);
        }
    }
}

static void resume(HttpConnection *connection, unsigned status, struct MHD_Response *reply) {
    if (connection->refusal)
        MHD_add_response_header(reply, "Connection", "close");
    uv_timer_stop(&connection->timer);
    connection->state = SENDING;
    connection->status = status;
    connection->reply = reply;
    connection->send_timeout_s =
        (unsigned)(web_response_timeout_ms(connection->http->config) / 1000);
    MHD_resume_connection(connection->handle);
}

void http_respond(HttpConnection *connection, Response response) {
    if (response.body.length + MOST_HEAD_BYTES > connection->http->config->max_total_output)
        response_refuse(&response, 422, "too_large",
                        "that is more than this server's max-total-output: ask for it with the "
                        "mazerace command");
    unsigned status = response.status;
    bool allows_cors = connection->refusal || request_is_for_api(&connection->request);
    if (response.body.length >= SMALLEST_CHARGE_BYTES)
        output_queue_charge(&connection->output, response.body.length);
    resume(connection, status, reply_from_response(&response, allows_cors));
}

static Response response_for(const HttpRefusal *refusal) {
    Response response = {0};
    response_refuse(&response, refusal->status, refusal->code, refusal->sentence);
    return response;
}

void http_refuse(HttpConnection *connection, const HttpRefusal *refusal) {
    http_respond(connection, response_for(refusal));
}

/* The library leaves the body out of a 304. */
void http_send_asset(HttpConnection *connection, const Asset *asset) {
    const char *tags = connection->request.if_none_match;
    bool is_cached = strstr(tags, asset->tag) || strcmp(tags, "*") == 0;
    Buffer *gzipped =
        connection->request.accepts_gzip ? &connection->http->gzipped[asset - ASSETS] : NULL;
    if (gzipped && gzipped->length == 0)
        gzip_append(asset->bytes, asset->length, gzipped);
    resume(connection, is_cached ? 304 : 200, reply_from_asset(asset, gzipped));
}

const Visitor *http_visitor(const HttpConnection *connection) {
    return &connection->visitor;
}

AddressUsage *http_address_usage(const HttpConnection *connection) {
    return connection->usage;
}

/* ---- On the loop: WebSockets ---- */

static void ping(void *owner) {
    HttpConnection *connection = owner;
    conn_ping(connection->websocket);
    http_set_timeout(connection, web_request_timeout_ms(connection->http->config), ping,
                     connection);
}

static void on_websocket_closed(void *owner, int status) {
    HttpConnection *connection = owner;
    Http *http = connection->http;
    http->drops[DROP_STALLED] += status == UV_ENOBUFS || status == UV_ETIMEDOUT;
    http->drops[DROP_FLOODING] += status == UV_EMSGSIZE;
    http->websockets--;
    uv_timer_stop(&connection->timer);
    release(connection);
}

/* The Conn gets a copy of the socket, so the library can free its own connection at once. */
static void open_websocket(void *owner) {
    HttpConnection *connection = owner;
    Http *http = connection->http;
    int socket = http->is_draining ? -1 : fcntl(connection->socket, F_DUPFD_CLOEXEC, 0);
    if (socket >= 0) {
        ConnLayer *layer =
            websocket_new(connection->route->limits, on_websocket_closed, connection);
        connection->websocket = conn_adopt(connection->timer.loop, socket, layer, &http->policy);
        connection->state = WEBSOCKET;
        connection->references++;
        http->websockets++;
        http_set_timeout(connection, web_request_timeout_ms(http->config), ping, connection);
        connection->route->on_open(http->owner, connection->websocket, &connection->visitor,
                                   &connection->request);
    }
    MHD_upgrade_action(connection->upgrade, MHD_UPGRADE_ACTION_CLOSE);
}

/* This runs on the library's thread. A client must wait for the 101, so early bytes are ignored. */
static void on_upgraded(void *owner, struct MHD_Connection *handle, void *context,
                        const char *early, size_t early_length, MHD_socket socket,
                        struct MHD_UpgradeResponseHandle *upgrade) {
    (void)handle, (void)context, (void)early, (void)early_length, (void)socket;
    HttpConnection *connection = owner;
    connection->upgrade = upgrade;
    task_queue_post(connection->http->tasks, open_websocket, connection);
}

void http_upgrade(HttpConnection *connection, const WebSocketRoute *route) {
    connection->route = route;
    resume(connection, 101,
           reply_for_websocket(connection->request.websocket_key, on_upgraded, connection));
}

/* ---- On the library's thread ---- */

static enum MHD_Result on_accept(void *owner, const struct sockaddr *address, socklen_t size) {
    (void)address, (void)size;
    Http *http = owner;
    uv_mutex_lock(&http->lock);
    bool has_room = http->sockets < http->most_sockets;
    http->sockets += has_room;
    uv_mutex_unlock(&http->lock);
    return has_room ? MHD_YES : MHD_NO;
}

static void on_connection(void *owner, struct MHD_Connection *handle, void **context,
                          enum MHD_ConnectionNotificationCode event) {
    Http *http = owner;
    HttpConnection *connection = *context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        *context = connection = MEM_NEW(HttpConnection);
        *connection = (HttpConnection){
            http, handle,
            address_from_socket(
                MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr),
            MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd};
        task_queue_post(http->tasks, admit, connection);
    } else {
        uv_mutex_lock(&http->lock);
        connection->socket = -1;
        uv_mutex_unlock(&http->lock);
        task_queue_post(http->tasks, release, connection);
    }
}

/* Returns the request's context, which the next two functions are given. */
static void *on_request_line(void *owner, const char *target, struct MHD_Connection *handle) {
    (void)owner;
    HttpConnection *connection =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    connection->bad_request = request_check_escapes(target ? target : "");
    connection->handler_calls = 0;
    return connection;
}

static enum MHD_Result queue_reply(HttpConnection *connection) {
    struct MHD_Response *reply = connection->reply;
    connection->reply = NULL;
    connection->http->responses[connection->status]++;
    MHD_set_connection_option(connection->handle, MHD_CONNECTION_OPTION_TIMEOUT,
                              connection->send_timeout_s);
    enum MHD_Result result = MHD_queue_response(connection->handle, connection->status, reply);
    MHD_destroy_response(reply);
    return result;
}

/* The library calls this until it gets a reply. A reply to the first call closes the connection.
 * During the second call the library is still reading, and if it were suspended then, it would drop
 * a client that has half-closed its socket. So the third call is the one that suspends. */
static enum MHD_Result on_request(void *owner, struct MHD_Connection *handle, const char *path,
                                  const char *method, const char *version, const char *body,
                                  size_t *body_length, /* NOLINT(readability-non-const-parameter) */
                                  void **context) {
    (void)owner, (void)version, (void)body, (void)body_length;
    HttpConnection *connection = *context;
    unsigned call = ++connection->handler_calls;
    if (call == 1 && !connection->bad_request)
        connection->bad_request = request_read(&connection->request, handle, method, path);
    if (connection->bad_request) {
        Response response = response_for(connection->bad_request);
        connection->status = response.status;
        connection->reply = reply_from_response(&response, true);
    }
    if (connection->reply)
        return queue_reply(connection);
    if (call == 3) {
        MHD_suspend_connection(handle);
        task_queue_post(connection->http->tasks, handle_request, connection);
    }
    return MHD_YES;
}

static void on_request_ended(void *owner, struct MHD_Connection *handle, void **context,
                             enum MHD_RequestTerminationCode why) {
    Http *http = owner;
    HttpConnection *connection = *context;
    if (why == MHD_REQUEST_TERMINATED_TIMEOUT_REACHED) {
        task_queue_post(http->tasks, drop_stalled, connection);
    } else if (why == MHD_REQUEST_TERMINATED_COMPLETED_OK && !connection->upgrade) {
        MHD_set_connection_option(handle, MHD_CONNECTION_OPTION_TIMEOUT, 0U);
        task_queue_post(http->tasks, await_request, connection);
    }
}

/* ---- On the loop: starting and stopping ---- */

static void set_most_sockets(Http *http, uint32_t most) {
    uv_mutex_lock(&http->lock);
    http->most_sockets = most;
    uv_mutex_unlock(&http->lock);
}

void http_reconfigure(Http *http) {
    const WebConfig *config = http->config;
    http->policy.output.most_for_one = config->max_output;
    http->policy.output.most_for_all = config->max_total_output;
    http->limits.requests = (Rate){0}; /* The speed of its clock depends on the config. */
    set_most_sockets(http, config->max_connections + config->most_lingering);
}

bool http_open(Http *http, int socket, Problem *problem) {
    uv_mutex_init(&http->lock);
    http->policy.most_lingering =
        UINT32_MAX; /* A closing WebSocket still counts as a connection. */
    http_reconfigure(http);
    /* clang-format off */
    http->daemon = MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME | MHD_ALLOW_UPGRADE, 0,
        on_accept, http, on_request, http,
        MHD_OPTION_LISTEN_SOCKET, socket,
        MHD_OPTION_CONNECTION_LIMIT, UINT32_MAX, /* on_accept has a limit that can be reloaded. */
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_MEMORY_BYTES,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, http,
        MHD_OPTION_URI_LOG_CALLBACK, on_request_line, http,
        MHD_OPTION_NOTIFY_COMPLETED, on_request_ended, http,
        MHD_OPTION_END);
    /* clang-format on */
    http->gzipped = http->daemon ? mem_array(ASSET_COUNT, sizeof(Buffer)) : NULL;
    return http->daemon || problem_set(problem, "libmicrohttpd cannot start the web server");
}

/* A WebSocket is closed by the owner of its Conn, and a request that is being handled gets its
 * answer first. */
bool http_drain(Http *http, bool force) {
    http->is_draining = true;
    set_most_sockets(http, 0);
    HttpConnection *connection;
    LIST_FOREACH(connection, &http->connections, entry)
    if (connection->state == AWAITING_REQUEST || (force && connection->state == SENDING))
        disconnect(connection);
    uv_mutex_lock(&http->lock);
    bool is_empty = http->sockets == 0;
    uv_mutex_unlock(&http->lock);
    return is_empty;
}

void http_close(Http *http) {
    MHD_stop_daemon(http->daemon);
    uv_mutex_destroy(&http->lock);
    for (size_t i = 0; i < ASSET_COUNT; i++)
        buffer_free(&http->gzipped[i]);
    free(http->gzipped);
}
