#include "server/web/transport.h"

#include <libwebsockets.h>
#include <string.h>
#include <strings.h>
#include <sys/resource.h>

#include "server/web/live.h"
#include "server/web/routes.h"
#include "server/web/sending.h"
#include "server/web/visitor.h"

enum {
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

static int refuse_and_hang_up(Visitor *visitor, HttpRefusal refusal) {
    Buffer words = {0};
    reply_format_last_words(visitor->web, refusal, &words);
    sending_last_words(visitor, &words);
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
                                  (HttpRefusal){400, "bad_request", "a request can have no body"});
    lws_set_timeout(visitor->socket, NO_PENDING_TIMEOUT, 0);
    agenda_add(&visitor->web->agenda, &visitor->chore);
    visitor->manner = (Manner){
        .wants_head_only = is_head,
        .is_last = visitor->is_one_off ||
                   strcmp(header_of(visitor, WSI_TOKEN_HTTP).text, "HTTP/1.1") != 0 ||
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
    HttpRefusal refusal = routes_objection_to_upgrade(visitor, &query);
    if (refusal.status)
        return refuse_and_hang_up(visitor, refusal);
    live_prepare(visitor, &query);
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
        return !is_dropped && sending_on_writable(visitor) ? GO_ON : HANG_UP;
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
        {"mazerace", on_event, .rx_buffer_size = 256, .tx_packet_size = 2 * FRAME_BYTES}, {0}};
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

void transport_close(Web *web) {
    if (web->context)
        lws_context_destroy(web->context);
}
