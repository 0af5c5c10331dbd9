#include "server/web/transport.h"

#include <errno.h>
#include <libwebsockets.h>
#include <string.h>
#include <strings.h>
#include <sys/resource.h>

#include "net/loop.h"
#include "server/web/live.h"
#include "server/web/routes.h"
#include "server/web/visitor.h"

enum {
    CHUNK_BYTES = 32 * 1024,
    RESPONSE_PIECE_BYTES = 128 * 1024,
    LONGEST_RETRY_MS = 250,
    /* It keeps a few bytes of its own with each header. */
    PARSED_HEAD_BYTES = MOST_HEAD_BYTES * 3 / 2,
    FEWEST_DESCRIPTORS = 64 * 1024,
    /* Its timers spin through their last half millisecond, and would hold up moves. So they never
     * come due, and each visitor has a deadline of ours. */
    NEVER_S = 24 * 60 * 60,
};

enum { GO_ON = 0, HANG_UP = -1 };

/* Its logger takes no context. */
static void (*write_log)(LogLevel level, const char *line);

static void log_at_debug(int level, const char *line) {
    (void)level;
    if (strstr(line, "calling service")) /* It says so, as an error, of every connection. */
        return;
    char labelled[512];
    snprintf(labelled, sizeof labelled, "libwebsockets: %s", line);
    labelled[strcspn(labelled, "\n")] = '\0';
    write_log(LOG_DEBUG, labelled);
}

/* Each piece is sent or copied before the next is made, so all visitors share one. */
static uint8_t *chunk(void) {
    static uint8_t bytes[LWS_PRE + CHUNK_BYTES];
    return bytes + LWS_PRE;
}

static bool send_chunk(Visitor *visitor, size_t length, enum lws_write_protocol kind) {
    return lws_write(visitor->socket, chunk(), length, kind) >= 0;
}

static int refuse_and_hang_up(Visitor *visitor, Refusal refusal) {
    Buffer words = {0};
    reply_format_last_words(visitor->web, refusal, &words);
    memcpy(chunk(), words.bytes, words.length);
    send_chunk(visitor, words.length, LWS_WRITE_HTTP);
    buffer_free(&words);
    return HANG_UP;
}

typedef struct {
    char text[256];
} HeaderText;

/* Empty if it is missing, or too long to mean anything here. */
static HeaderText header_of(const Visitor *visitor, enum lws_token_indexes name) {
    HeaderText header;
    if (lws_hdr_copy(visitor->socket, header.text, sizeof header.text, name) <= 0)
        header.text[0] = '\0';
    return header;
}

static bool has_header(const Visitor *visitor, enum lws_token_indexes name) {
    return lws_hdr_total_length(visitor->socket, name) > 0;
}

static void read_query(const Visitor *visitor, enum lws_token_indexes method, WebQuery *query) {
    char text[PARSED_HEAD_BYTES];
    int length = lws_hdr_copy(visitor->socket, text, sizeof text, method);
    query_set_path(query, text, length > 0 ? (size_t)length : 0);
    for (int i = 0; (length = lws_hdr_copy_fragment(visitor->socket, text, sizeof text,
                                                    WSI_TOKEN_HTTP_URI_ARGS, i)) >= 0;
         i++)
        query_add(query, text, (size_t)length);
}

static bool has_body(const Visitor *visitor) {
    return has_header(visitor, WSI_TOKEN_HTTP_TRANSFER_ENCODING) ||
           (has_header(visitor, WSI_TOKEN_HTTP_CONTENT_LENGTH) &&
            strcmp(header_of(visitor, WSI_TOKEN_HTTP_CONTENT_LENGTH).text, "0") != 0);
}

static int on_request(Visitor *visitor) {
    bool is_head = has_header(visitor, WSI_TOKEN_HEAD_URI);
    if (visitor->stage != VISIT_AWAITING)
        return HANG_UP;
    if (!is_head && !has_header(visitor, WSI_TOKEN_GET_URI))
        return refuse_and_hang_up(visitor, WRONG_METHOD);
    if (has_body(visitor))
        return refuse_and_hang_up(visitor,
                                  (Refusal){400, "bad_request", "a request can have no body"});
    lws_set_timeout(visitor->socket, NO_PENDING_TIMEOUT, 0);
    agenda_add(&visitor->web->agenda, &visitor->chore);
    visitor->manner = (Manner){
        .wants_head_only = is_head,
        .is_last = strcmp(header_of(visitor, WSI_TOKEN_HTTP).text, "HTTP/1.1") != 0 ||
                   strcasestr(header_of(visitor, WSI_TOKEN_CONNECTION).text, "close"),
    };
    WebQuery query = {0};
    read_query(visitor, is_head ? WSI_TOKEN_HEAD_URI : WSI_TOKEN_GET_URI, &query);
    routes_answer(visitor, &query, header_of(visitor, WSI_TOKEN_HTTP_IF_NONE_MATCH).text);
    return GO_ON;
}

/* Some clients offer HTTP/2 with every request. The library can only take that offer or hang up,
 * but goes on with HTTP/1.1 once its copy of the header is blank. */
static int on_upgrade(Visitor *visitor, char *offer) {
    HeaderText wanted = header_of(visitor, WSI_TOKEN_UPGRADE);
    if (strcasecmp(wanted.text, "h2c") == 0) {
        *offer = '\0';
        return GO_ON;
    }
    if (visitor->stage != VISIT_AWAITING || strcasecmp(wanted.text, "websocket") != 0)
        return HANG_UP;
    WebQuery query = {0};
    read_query(visitor, WSI_TOKEN_GET_URI, &query);
    Refusal refusal = routes_objection_to_upgrade(visitor, &query);
    if (refusal.status)
        return refuse_and_hang_up(visitor, refusal);
    live_prepare(visitor, &query);
    return GO_ON;
}

static void pause_reading(Visitor *visitor, bool is_paused) {
    if (visitor->is_paused != is_paused)
        lws_rx_flow_control(visitor->socket, !is_paused);
    visitor->is_paused = is_paused;
}

static void end_response(Visitor *visitor) {
    if (visitor->must_rest) {
        visitor->must_rest = false;
        pause_reading(visitor, true);
        visitor_enter(visitor, VISIT_RESTING);
        return;
    }
    visitor_enter(visitor, VISIT_AWAITING);
    pause_reading(visitor, false);
    if (lws_http_transaction_completed(visitor->socket))
        visitor_dismiss(visitor);
    else
        lws_set_timeout(visitor->socket, NO_PENDING_TIMEOUT, 0);
}

static void await_room(Visitor *visitor) {
    pause_reading(visitor, true);
    visitor->retry_ms = min_u32(visitor->retry_ms + visitor->retry_ms / 2 + 1, LONGEST_RETRY_MS);
    agenda_set(&visitor->web->agenda, &visitor->retry, loop_now() + visitor->retry_ms);
}

/* While a response is owed the library reads nothing, yet wakes the loop again and again for what
 * has come, unless reading is paused. And while that is paused it does not write. So responses go
 * straight to the socket. */
static void send_response(Visitor *visitor) {
    Outbox *outbox = &visitor->outbox;
    struct iovec pieces[2];
    outbox_peek(outbox, RESPONSE_PIECE_BYTES, pieces);
    ssize_t sent = writev(lws_get_socket_fd(visitor->socket), pieces, COUNT_OF(pieces));
    bool has_failed = sent < 0 && errno != EAGAIN && errno != EINTR;
    if (sent > 0) {
        visitor->retry_ms = 0;
        outbox_consume(outbox, (size_t)sent);
        visitor_note_progress(visitor);
    }
    bool is_sent = outbox_is_empty(outbox);
    if (has_failed || (is_sent && (visitor->manner.is_last || visitor->web->stops_at)))
        visitor_dismiss(visitor);
    else if (lws_send_pipe_choked(visitor->socket))
        await_room(visitor);
    else if (is_sent)
        end_response(visitor);
    else
        visitor_send(visitor);
}

static bool send_frame(Visitor *visitor) {
    if (visitor->owes_ping) {
        visitor->owes_ping = false;
        *chunk() = '?'; /* It does not report an empty pong. */
        return send_chunk(visitor, 1, LWS_WRITE_PING);
    }
    struct iovec pieces[2];
    outbox_peek(&visitor->outbox, CHUNK_BYTES, pieces);
    size_t length = pieces[0].iov_len;
    if (length == 0)
        return true;
    memcpy(chunk(), pieces[0].iov_base, length);
    outbox_consume(&visitor->outbox, length);
    visitor_note_progress(visitor);
    return send_chunk(visitor, length, LWS_WRITE_BINARY);
}

static int on_websocket_writable(Visitor *visitor) {
    if (!visitor->awaits_writing) {
        if (!visitor->chore.spot.line) /* This is the only sign that it has answered a ping. */
            live_count_frame(visitor, 0);
        return GO_ON;
    }
    visitor->awaits_writing = false;
    if (!send_frame(visitor))
        return HANG_UP;
    if (!outbox_is_empty(&visitor->outbox) || lws_partial_buffered(visitor->socket) ||
        visitor->stage == VISIT_PARTING)
        visitor_send(visitor);
    return GO_ON;
}

static int tell_visitor(Visitor *visitor, enum lws_callback_reasons reason, void *in,
                        size_t length) {
    bool is_dropped = visitor->stage == VISIT_DROPPED;
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        return on_request(visitor);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return on_upgrade(visitor, in);
    case LWS_CALLBACK_RAW_ADOPT: /* a method that it does not know */
        return refuse_and_hang_up(visitor, WRONG_METHOD);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return is_dropped ? HANG_UP : GO_ON;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return is_dropped ? HANG_UP : on_websocket_writable(visitor);
    case LWS_CALLBACK_ESTABLISHED:
        live_begin(visitor);
        return GO_ON;
    case LWS_CALLBACK_RECEIVE_PONG:
        visitor->pings_unanswered = 0;
        live_count_frame(visitor, length);
        return visitor->stage == VISIT_DROPPED ? HANG_UP : GO_ON;
    case LWS_CALLBACK_RECEIVE:
        live_count_frame(visitor, length + lws_remaining_packet_payload(visitor->socket));
        return visitor->stage == VISIT_DROPPED ? HANG_UP : GO_ON;
    case LWS_CALLBACK_CLOSED:
    case LWS_CALLBACK_CLOSED_HTTP:
        visitor_give_up(visitor);
        return GO_ON;
    case LWS_CALLBACK_WSI_DESTROY:
        lws_set_opaque_user_data(visitor->socket, NULL);
        visitor_free(visitor);
        return GO_ON;
    default:
        return GO_ON;
    }
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *unused, void *in,
                    size_t length) {
    (void)unused;
    if (reason == LWS_CALLBACK_SERVER_NEW_CLIENT_INSTANTIATED) {
        Web *web = lws_context_user(lws_get_context(socket));
        lws_set_opaque_user_data(socket, web->arriving);
        web->arriving->socket = socket;
        web->arriving = NULL;
    }
    Visitor *visitor = socket ? lws_get_opaque_user_data(socket) : NULL;
    return visitor ? tell_visitor(visitor, reason, in, length) : GO_ON;
}

/* It makes its tables as large as the limit on open files, which may be a billion, or may be raised
 * by a reload. So it is shown another limit. */
static struct lws_context *create_context(const struct lws_context_creation_info *info,
                                          uint32_t descriptors) {
    struct rlimit real;
    if (getrlimit(RLIMIT_NOFILE, &real) != 0)
        return lws_create_context(info);
    rlim_t shown = earliest(max_u32(descriptors, FEWEST_DESCRIPTORS), real.rlim_max);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){shown, real.rlim_max});
    struct lws_context *context = lws_create_context(info);
    setrlimit(RLIMIT_NOFILE, &real);
    return context;
}

/* For the few refusals that it words itself. */
static const struct lws_protocol_vhost_options *safety_headers(void) {
    static struct lws_protocol_vhost_options headers[SAFETY_HEADER_COUNT];
    for (size_t i = 0; i < SAFETY_HEADER_COUNT; i++)
        headers[i] = (struct lws_protocol_vhost_options){.next = i > 0 ? &headers[i - 1] : NULL,
                                                         .name = SAFETY_HEADERS[i].name,
                                                         .value = SAFETY_HEADERS[i].value};
    return &headers[SAFETY_HEADER_COUNT - 1];
}

bool transport_open(Web *web, Problem *problem) {
    static const struct lws_protocols PROTOCOLS[] = {
        {"mazerace", on_event, .rx_buffer_size = 256, .tx_packet_size = 2 * CHUNK_BYTES}, {0}};
    static const lws_retry_bo_t NO_PINGS = {0};
    const struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   LWS_SERVER_OPTION_SKIP_SERVER_CANONICAL_NAME |
                   LWS_SERVER_OPTION_FALLBACK_TO_APPLY_LISTEN_ACCEPT_CONFIG,
        .foreign_loops = (void *[]){web->agenda.idle.loop},
        .pcontext = &web->context,
        .user = web,
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = PROTOCOLS,
        .headers = safety_headers(),
        .max_http_header_data = PARSED_HEAD_BYTES,
        .pt_serv_buf_size = PARSED_HEAD_BYTES, /* It must take the door's bytes in one read. */
        .timeout_secs = NEVER_S,
        .timeout_secs_ah_idle = NEVER_S,
        .keepalive_timeout = NEVER_S,
        .retry_and_idle_policy = &NO_PINGS,
    };
    write_log = web->config.log;
    lws_set_log_level(LLL_ERR | LLL_WARN | LLL_NOTICE, log_at_debug);
    web->context = create_context(&info, web->config.descriptors);
    web->host = web->context ? lws_create_vhost(web->context, &info) : NULL;
    return web->host ||
           problem_set(problem,
                       "libwebsockets cannot run on libuv. Install its plugin for that "
                       "(on Debian, libwebsockets-evlib-uv); --log-level debug tells more");
}

void transport_adopt(Visitor *visitor, int descriptor) {
    Web *web = visitor->web;
    Buffer head = visitor->request;
    visitor->request = (Buffer){0};
    web->arriving = visitor;
    if (descriptor >= 0)
        lws_adopt_socket_vhost_readbuf(web->host, descriptor, (char *)head.bytes, head.length);
    if (web->arriving)
        visitor_free(visitor);
    web->arriving = NULL;
    buffer_free(&head);
}

/* Asked from inside a callback, some builds of the library hang up without the closing frame. */
static void close_websocket(Visitor *visitor) {
    visitor_enter(visitor, VISIT_CLOSING);
    lws_close_reason(visitor->socket, LWS_CLOSE_STATUS_NORMAL, NULL, 0);
    lws_set_timeout(visitor->socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
}

void transport_go_on(Visitor *visitor) {
    if (visitor->stage == VISIT_PARTING && outbox_is_empty(&visitor->outbox) &&
        !lws_partial_buffered(visitor->socket)) {
        close_websocket(visitor);
    } else if (visitor->is_websocket) {
        visitor->awaits_writing = true;
        lws_callback_on_writable(visitor->socket);
    } else if (visitor->stage == VISIT_ANSWERING) {
        send_response(visitor);
    } else if (visitor->ticket) {
        pause_reading(visitor, true);
    }
}

/* Its own ways to close first wait to send what it holds, which a stalled reader never takes. */
void transport_cut(Visitor *visitor, bool discards) {
    int descriptor = lws_get_socket_fd(visitor->socket);
    setsockopt(descriptor, SOL_SOCKET, SO_LINGER, &(struct linger){.l_onoff = discards},
               sizeof(struct linger));
    shutdown(descriptor, SHUT_RDWR);
    pause_reading(visitor, false);
    lws_callback_on_writable(visitor->socket);
}

void transport_close(Web *web) {
    if (web->context)
        lws_context_destroy(web->context);
}
