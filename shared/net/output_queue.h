/* Bounds the memory of output that waits to be sent: for each connection, and for all together. */
#pragma once

#include <sys/queue.h>
#include <uv.h>

#include "base/common.h"

/* Set the two limits, and leave the rest zero. They may be changed at any time. */
typedef struct {
    size_t most_for_one;
    size_t most_for_all;
    size_t queued;
    TAILQ_HEAD(, OutputQueue) stalled; /* the queues that are not empty, the oldest first */
} OutputBudget;

/* One connection's share of a budget. Set the first three members, and leave the rest zero. */
typedef struct OutputQueue {
    OutputBudget *budget;
    /* Must close the connection, and call output_queue_stop. UV_ENOBUFS means that the peer is too
     * slow. */
    void (*on_failure)(void *owner, int status);
    void *owner;
    size_t queued; /* includes each write's overhead, so that many tiny writes count too */
    TAILQ_ENTRY(OutputQueue) entry;
    bool stopped;
} OutputQueue;

/* Writes to the stream. What the kernel does not take at once is copied and charged. */
void output_queue_write(OutputQueue *queue, uv_stream_t *stream, const uint8_t *bytes,
                        size_t length);

/* Counts bytes that wait. To make room for them, it fails the queues that have been stalled
 * longest, which may include this one. */
void output_queue_charge(OutputQueue *queue, size_t cost);
void output_queue_refund(OutputQueue *queue, size_t cost);

/* Refunds everything. Later writes and charges are ignored. */
void output_queue_stop(OutputQueue *queue);
