#include "client/core/outbox.h"

#include <string.h>

#include "protocol/prescan.h"

enum { MOST_BYTES = 2 * REQUEST_MAX_BYTES };

void outbox_free(Outbox *outbox) {
    buffer_free(&outbox->requests);
    buffer_free(&outbox->redirected);
}

static size_t size_at(const Buffer *requests, size_t at) {
    size_t size, left = requests->length - at;
    return prescan(requests->bytes + at, left, left, &size) == SCAN_COMPLETE ? size : left;
}

void outbox_note_sent(Outbox *outbox, const Message *request) {
    message_encode(request, &outbox->requests);
    while (outbox->requests.length > MOST_BYTES)
        buffer_consume(&outbox->requests, size_at(&outbox->requests, 0));
}

bool outbox_hold(Outbox *outbox, const Message *request) {
    if (outbox->requests.length >= MOST_BYTES)
        return false;
    message_encode(request, &outbox->requests);
    return true;
}

bool outbox_is_repeat(const Outbox *outbox, const uint8_t *request, size_t size) {
    return size == outbox->redirected.length &&
           memcmp(request, outbox->redirected.bytes, size) == 0;
}

/* Of two requests that are the same it takes the later, so that nothing is carried out twice. */
bool outbox_rewind(Outbox *outbox, const uint8_t *request, size_t size) {
    size_t whole;
    if (prescan(request, size, size, &whole) != SCAN_COMPLETE || whole != size)
        return false;
    outbox->redirected.length = 0;
    buffer_append(&outbox->redirected, request, size);

    Buffer *sent = &outbox->requests, kept = {0};
    size_t rest = sent->length;
    for (size_t at = 0, length; at < sent->length; at += length)
        if (outbox_is_repeat(outbox, sent->bytes + at, length = size_at(sent, at)))
            rest = at + length;
    buffer_append(&kept, request, size);
    if (rest < sent->length)
        buffer_append(&kept, sent->bytes + rest, sent->length - rest);
    buffer_free(sent);
    *sent = kept;
    return true;
}
