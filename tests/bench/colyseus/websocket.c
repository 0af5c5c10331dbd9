#include "websocket.h"

#include <assert.h>

#include "http.h"

enum { OPCODE_BINARY = 2, OPCODE_CLOSE = 8, OPCODE_PING = 9, OPCODE_PONG = 10 };
enum { FINAL = 0x80, MASKED = 0x80, LENGTH_IN_2_BYTES = 126, LENGTH_IN_8_BYTES = 127 };
enum { SWITCHING_PROTOCOLS = 101, MASK_BYTES = 4, SENT_HEAD_BYTES = 2 + MASK_BYTES };

static const char UPGRADE_HEADERS[] = "Connection: Upgrade\r\n"
                                      "Upgrade: websocket\r\n"
                                      "Sec-WebSocket-Version: 13\r\n"
                                      "Sec-WebSocket-Key: bWF6ZXJhY2UtYmVuY2hlcw==\r\n";

static void send_frame(WebSocket *socket, uint8_t opcode, const uint8_t *bytes, size_t length) {
    assert(length <= WEBSOCKET_LONGEST_SEND);
    /* The mask is not zero, or the server could skip work that a browser's frames cost it. */
    uint8_t frame[SENT_HEAD_BYTES + WEBSOCKET_LONGEST_SEND] = {
        FINAL | opcode, (uint8_t)(MASKED | length), 'm', 'a', 'z', 'e'};
    for (size_t i = 0; i < length; i++)
        frame[SENT_HEAD_BYTES + i] = bytes[i] ^ frame[2 + i % MASK_BYTES];
    if (socket->conn)
        conn_write(socket->conn, frame, SENT_HEAD_BYTES + length);
}

void websocket_send(WebSocket *socket, const void *bytes, size_t length) {
    send_frame(socket, OPCODE_BINARY, bytes, length);
}

void websocket_close(WebSocket *socket) {
    if (socket->conn)
        conn_abort(socket->conn);
    socket->conn = NULL;
    buffer_free(&socket->input);
}

static void lose(WebSocket *socket, const char *reason) {
    websocket_close(socket);
    socket->on_lost(socket->owner, reason);
}

/* Returns the frame's size, or 0 if it is not all there. Colyseus never splits a message. */
static size_t take_frame(WebSocket *socket, const uint8_t *bytes, size_t available) {
    if (available < 2)
        return 0;
    size_t head = 2, length = bytes[1];
    if (length >= LENGTH_IN_2_BYTES) {
        head += length == LENGTH_IN_8_BYTES ? 8 : 2;
        length = 0;
        for (size_t i = 2; i < head && i < available; i++)
            length = length << 8 | bytes[i];
    }
    if (available < head || available - head < length)
        return 0;

    if (bytes[0] == (FINAL | OPCODE_BINARY))
        socket->on_message(socket->owner, bytes + head, length);
    else if (bytes[0] == (FINAL | OPCODE_PING) && length <= WEBSOCKET_LONGEST_SEND)
        send_frame(socket, OPCODE_PONG, bytes + head, length);
    else if (bytes[0] == (FINAL | OPCODE_CLOSE))
        send_frame(socket, OPCODE_CLOSE, NULL, 0); /* The server then hangs up. */
    return head + length;
}

static void on_bytes(void *owner, const uint8_t *bytes, size_t length) {
    WebSocket *socket = owner;
    Buffer *input = &socket->input;
    buffer_append(input, bytes, length);
    size_t used = 0;
    if (!socket->is_upgraded) {
        used = http_head_length(input);
        if (used == 0)
            return;
        if (http_status(input) != SWITCHING_PROTOCOLS) {
            lose(socket, "the server refused the upgrade to a WebSocket");
            return;
        }
        socket->is_upgraded = true;
    }
    for (size_t size; (size = take_frame(socket, input->bytes + used, input->length - used)) > 0;)
        used += size;
    buffer_consume(input, used);
}

static void on_closed(void *owner, int status) {
    WebSocket *socket = owner;
    socket->conn = NULL;
    lose(socket, status == UV_EOF ? "the server closed a connection" : uv_strerror(status));
}

void websocket_open(WebSocket *socket, uv_loop_t *loop, uint16_t port, const char *path) {
    static const ConnEvents EVENTS = {http_on_open, on_bytes, on_closed};
    socket->conn = http_request(loop, port, "GET", path, UPGRADE_HEADERS, "", &EVENTS, socket);
}
