#include "net/output_queue.h"

#include <string.h>

#include "base/memory.h"

typedef struct {
    uv_write_t request;
    OutputQueue *queue;
    size_t cost;
    char bytes[];
} QueuedWrite;

void output_queue_charge(OutputQueue *queue, size_t cost) {
    OutputBudget *budget = queue->budget;
    while (!queue->stopped && budget->queued > 0 && budget->queued + cost > budget->most_for_all) {
        const OutputQueue *oldest = TAILQ_FIRST(&budget->stalled);
        oldest->on_failure(oldest->owner, UV_ENOBUFS);
    }
    if (queue->stopped || cost == 0)
        return;
    if (budget->queued == 0)
        TAILQ_INIT(&budget->stalled);
    if (queue->queued == 0)
        TAILQ_INSERT_TAIL(&budget->stalled, queue, entry);
    queue->queued += cost;
    budget->queued += cost;
}

void output_queue_refund(OutputQueue *queue, size_t cost) {
    if (queue->queued == 0)
        return;
    queue->queued -= cost;
    queue->budget->queued -= cost;
    if (queue->queued == 0)
        TAILQ_REMOVE(&queue->budget->stalled, queue, entry);
}

void output_queue_stop(OutputQueue *queue) {
    output_queue_refund(queue, queue->queued);
    queue->stopped = true;
}

static void on_written(uv_write_t *request, int status) {
    QueuedWrite *write = (QueuedWrite *)request;
    OutputQueue *queue = write->queue;
    output_queue_refund(queue, write->cost);
    free(write);
    if (status < 0)
        queue->on_failure(queue->owner, status);
}

static int queue_write(OutputQueue *queue, uv_stream_t *stream, const uint8_t *bytes,
                       size_t length) {
    size_t cost = sizeof(QueuedWrite) + length;
    if (queue->queued + cost > queue->budget->most_for_one)
        return UV_ENOBUFS;
    output_queue_charge(queue, cost);
    if (queue->stopped)
        return 0;

    QueuedWrite *write = mem_resize(NULL, 1, cost);
    write->queue = queue;
    write->cost = cost;
    memcpy(write->bytes, bytes, length);
    uv_buf_t buffer = uv_buf_init(write->bytes, (unsigned)length);
    int status = uv_write(&write->request, stream, &buffer, 1, on_written);
    if (status < 0)
        free(write);
    return status;
}

void output_queue_write(OutputQueue *queue, uv_stream_t *stream, const uint8_t *bytes,
                        size_t length) {
    if (length == 0 || queue->stopped)
        return;
    uv_buf_t buffer = uv_buf_init((char *)bytes, (unsigned)length);
    int status = uv_try_write(stream, &buffer, 1);
    size_t written = status > 0 ? (size_t)status : 0;
    if (written < length && (status >= 0 || status == UV_EAGAIN))
        status = queue_write(queue, stream, bytes + written, length - written);
    if (status < 0)
        queue->on_failure(queue->owner, status);
}
