/* The server's side of a WebSocket, as a layer of a Conn. wslay reads and writes the frames. The
 * payloads of the browser's messages join into the Conn's stream of bytes. */
#pragma once

#include "base/rate.h"
#include "net/layer.h"

/* A browser that passes either limit is closed with UV_EMSGSIZE. */
typedef struct {
    uint32_t message_bytes;
    RateLimit frames;
} WebSocketLimits;

/* Appends the Sec-WebSocket-Accept value that answers a Sec-WebSocket-Key. */
void websocket_accept_value(const char *key, Buffer *value);

/* `on_closed` is called when the Conn is freed, whoever owns the Conn by then. */
ConnLayer *websocket_new(WebSocketLimits limits, void (*on_closed)(void *owner, int status),
                         void *owner);
