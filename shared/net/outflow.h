/* Writing to sockets with bounded memory: for each, and for all of a server's together. */
#pragma once

#include <uv.h>

#include "base/waitlist.h"

/* Set the two limits, and leave the rest zero. They may be changed at any time. */
typedef struct {
    size_t most_for_one;
    size_t most_for_all;
    size_t queued;
    Waitlist stalled; /* of Outflows, the longest stalled first */
} OutputBudget;

/* Set the first three members, and leave the rest zero. */
typedef struct {
    uv_stream_t *stream;
    OutputBudget *budget;
    /* Must close the stream, and call outflow_stop. UV_ENOBUFS is for a peer that would not read.
     */
    void (*on_failure)(uv_stream_t *stream, int status);
    size_t queued; /* with each write's overhead, so that many tiny ones count too */
    Spot stall;
    bool stopped;
} Outflow;

/* Copies what the kernel does not take at once. When all together have too much waiting, those who
 * have been stalled longest fail. */
void outflow_write(Outflow *outflow, const uint8_t *bytes, size_t length);

/* Gives its share of the budget back, as the stream is closing. */
void outflow_stop(Outflow *outflow);
