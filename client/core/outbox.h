/* The latest requests, encoded. A server reads nothing after the one that it redirects, so those
 * that followed it must be sent again too. */
#pragma once

#include "protocol/codec.h"

/* All zeroes to begin with. Pair with outbox_free. */
typedef struct {
    Buffer requests;
    Buffer redirected; /* the latest that was */
} Outbox;

void outbox_free(Outbox *outbox);

/* Forgets the oldest requests, if it must. */
void outbox_note_sent(Outbox *outbox, const Message *request);

/* Returns false if it is full. */
bool outbox_hold(Outbox *outbox, const Message *request);

/* Whether this is the request that was last redirected. */
bool outbox_is_repeat(const Outbox *outbox, const uint8_t *request, size_t size);

/* Keeps only this request and those after it. Returns false unless it is one whole message. */
bool outbox_rewind(Outbox *outbox, const uint8_t *request, size_t size);
