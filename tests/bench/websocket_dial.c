/* Linked in place of net/dial.c, this makes `mazerace bench` reach a server on loopback as a
 * browser does: by the WebSocket at /play. Any failure to connect ends the program. */
#include <string.h>
#include <unistd.h>
#include <wslay/wslay.h>

#include "base/memory.h"
#include "net/dial.h"

struct Dial {
    uv_timer_t timer;
    uint16_t port;
    DialCallback *callback;
    void *owner;
};

typedef struct {
    ConnLayer layer;
    wslay_event_context_ptr context;
    Buffer received;
} WebSocket;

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

static int make_mask(wslay_event_context_ptr context, uint8_t *mask, size_t length, void *owner) {
    (void)context, (void)owner;
    memset(mask, 'm', length);
    return 0;
}

static void on_message(wslay_event_context_ptr context,
                       const struct wslay_event_on_msg_recv_arg *message, void *owner) {
    (void)context;
    if (message->opcode == WSLAY_BINARY_FRAME)
        buffer_append(&((WebSocket *)owner)->received, message->msg, message->msg_length);
}

static int websocket_read(ConnLayer *layer, uint8_t *bytes, size_t size) {
    WebSocket *websocket = (WebSocket *)layer;
    if (wslay_event_recv(websocket->context) < 0 || wslay_event_send(websocket->context) < 0)
        return UV_EPROTO;
    size_t length = earliest(websocket->received.length, size);
    if (length > 0)
        memcpy(bytes, websocket->received.bytes, length);
    buffer_consume(&websocket->received, length);
    return (int)length;
}

static int websocket_write(ConnLayer *layer, const uint8_t *bytes, size_t length) {
    wslay_event_context_ptr context = ((WebSocket *)layer)->context;
    struct wslay_event_msg frame = {WSLAY_BINARY_FRAME, bytes, length};
    return wslay_event_queue_msg(context, &frame) < 0 || wslay_event_send(context) < 0 ? UV_EPROTO
                                                                                       : 0;
}

static void websocket_shut_down(ConnLayer *layer) {
    (void)layer;
}

static void websocket_free(ConnLayer *layer, int status) {
    (void)status;
    WebSocket *websocket = (WebSocket *)layer;
    wslay_event_context_free(websocket->context);
    buffer_free(&websocket->received);
    buffer_free(&layer->output);
    free(websocket);
}

static ConnLayer *websocket_new(void) {
    static const ConnLayerOps OPS = {websocket_read, websocket_write, NULL, websocket_shut_down,
                                     websocket_free};
    static const struct wslay_event_callbacks CALLBACKS = {take_input, add_output, make_mask,
                                                           .on_msg_recv_callback = on_message};
    WebSocket *websocket = MEM_NEW(WebSocket);
    websocket->layer = (ConnLayer){&OPS, .is_open = true};
    int status = wslay_event_context_client_init(&websocket->context, &CALLBACKS, websocket);
    return mem_checked(status == 0 ? websocket : NULL);
}

/* This blocks, which is harmless before the races begin. The server's answer is one short write,
 * and nothing follows it until the client speaks. */
static int open_upgraded(uint16_t port) {
    static const char REQUEST[] = "GET /play HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\n"
                                  "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                                  "Sec-WebSocket-Key: bWF6ZXJhY2UtYmVuY2hlcw==\r\n\r\n";
    char answer[4096] = "";
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", port, &address);
    int own = socket(AF_INET, SOCK_STREAM, 0);
    if (own < 0 || connect(own, (struct sockaddr *)&address, sizeof address) < 0 ||
        write(own, REQUEST, strlen(REQUEST)) < 0 || read(own, answer, sizeof answer - 1) < 0 ||
        !strstr(answer, " 101 ") || !strstr(answer, "\r\n\r\n")) {
        fprintf(stderr, "no WebSocket at 127.0.0.1:%u/play. The answer: %s\n", port, answer);
        exit(EXIT_FAILURE);
    }
    return own;
}

static void on_timer(uv_timer_t *timer) {
    Dial *dial = timer->data;
    dial_cancel(dial);
    dial->callback(dial->owner,
                   conn_adopt(timer->loop, open_upgraded(dial->port), websocket_new(), NULL), 0);
}

Dial *dial_start(uv_loop_t *loop, const Address *address, DialCallback *callback, void *owner) {
    Dial *dial = MEM_NEW(Dial);
    *dial = (Dial){.port = address->port, .callback = callback, .owner = owner};
    uv_timer_init(loop, &dial->timer);
    dial->timer.data = dial;
    uv_timer_start(&dial->timer, on_timer, 0, 0);
    return dial;
}

void dial_resume(Dial *dial, TlsTicket *ticket) {
    (void)dial, (void)ticket;
}

static void free_dial(uv_handle_t *timer) {
    free(timer->data);
}

void dial_cancel(Dial *dial) {
    uv_close((uv_handle_t *)&dial->timer, free_dial);
}
