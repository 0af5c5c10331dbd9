#include "server/web/outbox.h"

void outbox_peek(const Outbox *outbox, size_t most, struct iovec pieces[2]) {
    size_t own = earliest(outbox->bytes.length - outbox->taken, most);
    pieces[0] = (struct iovec){own > 0 ? outbox->bytes.bytes + outbox->taken : NULL, own};
    pieces[1] = (struct iovec){(void *)outbox->body, earliest(outbox->body_left, most - own)};
}

void outbox_consume(Outbox *outbox, size_t length) {
    size_t own = earliest(outbox->bytes.length - outbox->taken, length);
    outbox->taken += own;
    if (length > own) {
        outbox->body += length - own;
        outbox->body_left -= length - own;
    }
    if (outbox_is_empty(outbox)) {
        outbox_free(outbox);
    } else if (outbox->taken > outbox->bytes.length / 2) {
        buffer_consume(&outbox->bytes, outbox->taken);
        outbox->taken = 0;
    }
}

void outbox_free(Outbox *outbox) {
    buffer_free(&outbox->bytes);
    buffer_free(&outbox->body_store);
    *outbox = (Outbox){0};
}
