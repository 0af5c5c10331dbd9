/* A protocol between a Conn's socket and its owner, such as TLS or WebSocket. A layer does no I/O:
 * the Conn lends it the bytes that came, and sends its output after each call. */
#pragma once

#include <string.h>

#include "base/buffer.h"

typedef struct ConnLayer ConnLayer;

/* Each `int` is negative for a libuv error, which closes the connection. */
typedef struct {
    /* Decodes input. Returns how many bytes it stored, or 0 once all the input is used. */
    int (*read)(ConnLayer *layer, uint8_t *bytes, size_t size);
    int (*write)(ConnLayer *layer, const uint8_t *bytes, size_t length);
    int (*ping)(ConnLayer *layer); /* NULL if the protocol has no pings */
    void (*shut_down)(ConnLayer *layer);
    void (*free)(ConnLayer *layer, int status); /* `status` says why the connection closed */
} ConnLayerOps;

/* This is the first member of each layer's own struct. */
struct ConnLayer {
    const ConnLayerOps *ops;
    bool is_open; /* its handshake is done */
    const uint8_t *input;
    size_t input_left;
    Buffer output;
};

/* Copies up to `size` bytes out of the input, and returns how many. */
static inline size_t layer_take_input(ConnLayer *layer, void *bytes, size_t size) {
    size_t length = earliest(layer->input_left, size);
    memcpy(bytes, layer->input, length);
    layer->input += length;
    layer->input_left -= length;
    return length;
}
