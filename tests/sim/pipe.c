#include "tests/sim/pipe.h"

#include "base/memory.h"

struct Segment {
    Segment *next;
    Millis arrives_at;
    Buffer bytes;
};

void pipe_write(Pipe *pipe, const uint8_t *bytes, size_t length, Millis now) {
    if (length == 0)
        return;
    Segment *segment = MEM_NEW(Segment);
    segment->arrives_at = now + pipe->delay;
    buffer_append(&segment->bytes, bytes, length);
    *(pipe->first ? &pipe->last->next : &pipe->first) = segment;
    pipe->last = segment;
}

static void drop_first(Pipe *pipe) {
    Segment *segment = pipe->first;
    pipe->first = segment->next;
    buffer_free(&segment->bytes);
    free(segment);
}

bool pipe_read(Pipe *pipe, Random *random, Millis now, Buffer *piece) {
    Segment *segment = pipe->first;
    if (!segment || now < segment->arrives_at || now < pipe->stalled_until)
        return false;
    size_t length = segment->bytes.length;
    if (pipe->splits && random_coin(random))
        length = 1 + random_below(random, (uint32_t)length);
    buffer_append(piece, segment->bytes.bytes, length);
    buffer_consume(&segment->bytes, length);
    if (segment->bytes.length == 0)
        drop_first(pipe);
    return true;
}

void pipe_clear(Pipe *pipe) {
    while (pipe->first)
        drop_first(pipe);
}
