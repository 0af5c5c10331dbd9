#include "server/web/websocket.h"

#include <openssl/sha.h>
#include <wslay/wslay.h>

#include "base/base64.h"
#include "base/memory.h"
#include "net/loop.h"

enum { MOST_PINGS_UNANSWERED = 2 };

typedef struct {
    ConnLayer layer;
    wslay_event_context_ptr context;
    WebSocketLimits limits;
    void (*on_closed)(void *owner, int status);
    void *owner;
    Buffer received;
    Rate frames;
    bool is_flooding;
    uint32_t pings_unanswered;
} WebSocket;

void websocket_accept_value(const char *key, Buffer *value) {
    Buffer text = {0};
    uint8_t digest[SHA_DIGEST_LENGTH];
    buffer_printf(&text, "%s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", key); /* RFC 6455, 4.2.2 */
    base64_encode(SHA1(text.bytes, text.length, digest), sizeof digest, value);
    buffer_free(&text);
}

static ssize_t take_input(wslay_event_context_ptr context, uint8_t *bytes, size_t size, int flags,
                          void *owner) {
    (void)flags;
    ConnLayer *layer = owner;
    if (layer->input_left > 0)
        return (ssize_t)layer_take_input(layer, bytes, size);
    wslay_event_set_error(context, WSLAY_ERR_WOULDBLOCK);
    return -1;
}

static ssize_t add_output(wslay_event_context_ptr context, const uint8_t *bytes, size_t length,
                          int flags, void *owner) {
    (void)context, (void)flags;
    buffer_append(&((ConnLayer *)owner)->output, bytes, length);
    return (ssize_t)length;
}

static void on_frame(wslay_event_context_ptr context,
                     const struct wslay_event_on_frame_recv_start_arg *frame, void *owner) {
    (void)frame;
    WebSocket *websocket = owner;
    if (!rate_allows(&websocket->frames, websocket->limits.frames, loop_now())) {
        websocket->is_flooding = true;
        wslay_event_shutdown_read(context);
    }
}

static void on_message(wslay_event_context_ptr context,
                       const struct wslay_event_on_msg_recv_arg *message, void *owner) {
    (void)context;
    WebSocket *websocket = owner;
    if (message->opcode == WSLAY_PONG)
        websocket->pings_unanswered = 0;
    else if (message->opcode == WSLAY_BINARY_FRAME && message->msg_length > 0)
        buffer_append(&websocket->received, message->msg, message->msg_length);
}

/* wslay queues its own answers to a ping, a close and a broken frame, so reading also sends. */
static int websocket_read(ConnLayer *layer, uint8_t *bytes, size_t size) {
    WebSocket *websocket = (WebSocket *)layer;
    if (wslay_event_recv(websocket->context) < 0 || wslay_event_send(websocket->context) < 0)
        return UV_EPROTO;
    if (websocket->is_flooding ||
        wslay_event_get_status_code_sent(websocket->context) == WSLAY_CODE_MESSAGE_TOO_BIG)
        return UV_EMSGSIZE;
    size_t length = earliest(websocket->received.length, size);
    if (length == 0)
        return wslay_event_get_read_enabled(websocket->context) ? 0 : UV_EOF;
    memcpy(bytes, websocket->received.bytes, length);
    buffer_consume(&websocket->received, length);
    return (int)length;
}

/* Nothing may follow the closing frame, so a later frame is left out without an error. */
static int send_frame(WebSocket *websocket, struct wslay_event_msg frame) {
    int status = wslay_event_queue_msg(websocket->context, &frame);
    if (status == 0)
        status = wslay_event_send(websocket->context);
    return status == 0 || status == WSLAY_ERR_NO_MORE_MSG ? 0 : UV_EPROTO;
}

static int websocket_write(ConnLayer *layer, const uint8_t *bytes, size_t length) {
    return send_frame((WebSocket *)layer,
                      (struct wslay_event_msg){WSLAY_BINARY_FRAME, bytes, length});
}

static int websocket_ping(ConnLayer *layer) {
    WebSocket *websocket = (WebSocket *)layer;
    if (websocket->pings_unanswered++ == MOST_PINGS_UNANSWERED)
        return UV_ETIMEDOUT;
    return send_frame(websocket, (struct wslay_event_msg){WSLAY_PING});
}

static void websocket_shut_down(ConnLayer *layer) {
    WebSocket *websocket = (WebSocket *)layer;
    wslay_event_queue_close(websocket->context, WSLAY_CODE_NORMAL_CLOSURE, NULL, 0);
    wslay_event_send(websocket->context);
}

static void websocket_free(ConnLayer *layer, int status) {
    WebSocket *websocket = (WebSocket *)layer;
    websocket->on_closed(websocket->owner, status);
    wslay_event_context_free(websocket->context);
    buffer_free(&websocket->received);
    buffer_free(&layer->output);
    free(websocket);
}

ConnLayer *websocket_new(WebSocketLimits limits, void (*on_closed)(void *owner, int status),
                         void *owner) {
    static const ConnLayerOps OPS = {websocket_read, websocket_write, websocket_ping,
                                     websocket_shut_down, websocket_free};
    static const struct wslay_event_callbacks CALLBACKS = {
        .recv_callback = take_input,
        .send_callback = add_output,
        .on_frame_recv_start_callback = on_frame,
        .on_msg_recv_callback = on_message,
    };
    WebSocket *websocket = MEM_NEW(WebSocket);
    *websocket = (WebSocket){{&OPS, .is_open = true}, NULL, limits, on_closed, owner};
    int status = wslay_event_context_server_init(&websocket->context, &CALLBACKS, websocket);
    wslay_event_config_set_max_recv_msg_length(mem_checked(status == 0 ? websocket->context : NULL),
                                               limits.message_bytes);
    return &websocket->layer;
}
