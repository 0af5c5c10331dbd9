/* One direction of a fake connection. It keeps order, as TCP does, but delays, splits and stalls.
 */
#pragma once

#include "base/buffer.h"
#include "base/random.h"

typedef struct Segment Segment;

/* All zeroes is an empty pipe with no delay. */
typedef struct {
    Segment *first, *last;
    Millis delay;
    Millis stalled_until;
    bool splits;
} Pipe;

void pipe_write(Pipe *pipe, const uint8_t *bytes, size_t length, Millis now);

/* Appends the next piece that has arrived, if there is one. */
bool pipe_read(Pipe *pipe, Random *random, Millis now, Buffer *piece);

/* Loses whatever is on the way. */
void pipe_clear(Pipe *pipe);
