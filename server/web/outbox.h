/* What waits to be sent on one connection: bytes of its own, and then a body that is not copied. */
#pragma once

#include <sys/uio.h>

#include "base/buffer.h"

/* All zeroes is an empty one. Append to `bytes` directly. */
typedef struct {
    Buffer bytes;
    size_t taken; /* of `bytes` */
    const uint8_t *body;
    size_t body_left;
    Buffer body_store; /* what `body` points into, unless that is built into the program */
} Outbox;

static inline bool outbox_is_empty(const Outbox *outbox) {
    return outbox->taken == outbox->bytes.length && outbox->body_left == 0;
}

/* The memory that it answers for. */
static inline size_t outbox_cost(const Outbox *outbox) {
    return outbox->bytes.length - outbox->taken + outbox->body_store.length;
}

/* What is next, up to `most` bytes: its own, and then the body's. */
void outbox_peek(const Outbox *outbox, size_t most, struct iovec pieces[2]);
void outbox_consume(Outbox *outbox, size_t length);

/* Leaves it empty. */
void outbox_free(Outbox *outbox);
