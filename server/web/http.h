/* The HTTP server. libmicrohttpd accepts, parses and writes on a thread of its own, and each
 * request is suspended and handed to the loop. Everything declared here is for the loop's thread.
 */
#pragma once

#include "server/web/assets.h"
#include "server/web/limits.h"
#include "server/web/proxy.h"
#include "server/web/task_queue.h"
#include "server/web/websocket.h"

typedef struct HttpConnection HttpConnection;

/* Must answer, now or later, by one call of http_respond, _refuse, _send_asset or _upgrade. The
 * connection and the request stay valid until that call, and must not be used after it. */
typedef void HttpHandler(void *owner, HttpConnection *connection, const HttpRequest *request);

typedef struct {
    WebSocketLimits limits;
    /* Takes ownership of the Conn. The request is valid only during the call. */
    void (*on_open)(void *owner, Conn *conn, const Visitor *visitor, const HttpRequest *request);
} WebSocketRoute;

typedef enum { DROP_IDLE, DROP_STALLED, DROP_FLOODING, DROP_REASONS } DropReason;
enum { HTTP_STATUSES = 600 };

/* Set the first five members, and leave the rest zero. */
typedef struct {
    const WebConfig *config;
    TaskQueue *tasks;
    HttpHandler *on_request;
    void *owner;
    WebLimits limits;

    struct MHD_Daemon *daemon;
    LIST_HEAD(, HttpConnection) connections;
    ConnPolicy policy; /* its budget is shared by responses and WebSockets */
    uint32_t refused;  /* connections that are held only to be told why they are refused */
    uint32_t websockets;
    uint64_t drops[DROP_REASONS];
    bool is_draining;
    Buffer *gzipped; /* one for each of ASSETS, made when it is first asked for */

    /* The library's thread uses these too. */
    _Atomic uint64_t responses[HTTP_STATUSES];
    uv_mutex_t lock; /* guards the next two, and each connection's socket */
    uint32_t sockets, most_sockets;
} Http;

/* Takes ownership of the listening socket. On success, pair with http_close. */
bool http_open(Http *http, int socket, Problem *problem);

/* Call after the config has changed. */
void http_reconfigure(Http *http);

/* Takes no more connections, and closes the idle ones, or with `force` all that it can. Call it
 * again and again until it returns true, which means that none is left. */
bool http_drain(Http *http, bool force);
void http_close(Http *http);

const Visitor *http_visitor(const HttpConnection *connection);

/* Returns NULL if the visitor's address is not limited. */
AddressUsage *http_address_usage(const HttpConnection *connection);

/* Calls `on_timeout` if the request is still not answered by then. Replaces any earlier timeout. */
void http_set_timeout(HttpConnection *connection, Millis delay, TaskFunction *on_timeout,
                      void *argument);

/* Takes ownership of the response. */
void http_respond(HttpConnection *connection, Response response);
void http_refuse(HttpConnection *connection, const HttpRefusal *refusal);
void http_send_asset(HttpConnection *connection, const Asset *asset);

/* Only for a request that has a `websocket_key`. */
void http_upgrade(HttpConnection *connection, const WebSocketRoute *route);
