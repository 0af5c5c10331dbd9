/* As much of a WebSocket client as talking to a trusted server on loopback needs. */
#pragma once

#include "base/buffer.h"
#include "net/conn.h"

enum { WEBSOCKET_LONGEST_SEND = 125 };

typedef struct {
    Conn *conn; /* NULL unless it is connecting or open */
    Buffer input;
    bool is_upgraded;
    void (*on_message)(void *owner, const uint8_t *bytes, size_t length);
    void (*on_lost)(void *owner, const char *reason); /* the last event */
    void *owner;
} WebSocket;

/* The caller has set the events and their owner. Pings are answered unasked. */
void websocket_open(WebSocket *socket, uv_loop_t *loop, uint16_t port, const char *path);

/* One binary message in one write. */
void websocket_send(WebSocket *socket, const void *bytes, size_t length);

/* Not from inside on_message. Harmless on one that is lost or was never opened. */
void websocket_close(WebSocket *socket);
