#include "net/outflow.h"

#include <string.h>

#include "base/memory.h"

typedef struct {
    uv_write_t request;
    Outflow *outflow;
    size_t cost;
    char bytes[];
} QueuedWrite;

static void charge(Outflow *outflow, size_t cost) {
    outflow->stall.owner = outflow;
    waitlist_join(&outflow->budget->stalled, &outflow->stall);
    outflow->queued += cost;
    outflow->budget->queued += cost;
}

static void refund(Outflow *outflow, size_t cost) {
    outflow->queued -= cost;
    outflow->budget->queued -= cost;
    if (outflow->queued == 0)
        waitlist_leave(&outflow->stall);
}

void outflow_stop(Outflow *outflow) {
    refund(outflow, outflow->queued);
    outflow->stopped = true;
}

static void on_written(uv_write_t *request, int status) {
    QueuedWrite *write = (QueuedWrite *)request;
    Outflow *outflow = write->outflow;
    if (!outflow->stopped)
        refund(outflow, write->cost);
    free(write);
    if (status < 0)
        outflow->on_failure(outflow->stream, status);
}

static int queue_write(Outflow *outflow, const uint8_t *bytes, size_t length) {
    OutputBudget *budget = outflow->budget;
    size_t cost = sizeof(QueuedWrite) + length;
    if (outflow->queued + cost > budget->most_for_one)
        return UV_ENOBUFS;
    while (budget->queued + cost > budget->most_for_all && budget->stalled.first &&
           !outflow->stopped) {
        const Outflow *longest = budget->stalled.first->owner;
        longest->on_failure(longest->stream, UV_ENOBUFS);
    }
    if (outflow->stopped)
        return 0;

    QueuedWrite *write = mem_resize(NULL, 1, cost);
    write->outflow = outflow;
    write->cost = cost;
    memcpy(write->bytes, bytes, length);
    uv_buf_t buffer = uv_buf_init(write->bytes, (unsigned)length);
    int status = uv_write(&write->request, outflow->stream, &buffer, 1, on_written);
    if (status < 0)
        free(write);
    else
        charge(outflow, cost);
    return status;
}

void outflow_write(Outflow *outflow, const uint8_t *bytes, size_t length) {
    if (length == 0 || outflow->stopped)
        return;
    uv_buf_t buffer = uv_buf_init((char *)bytes, (unsigned)length);
    int status = uv_try_write(outflow->stream, &buffer, 1);
    size_t written = status > 0 ? (size_t)status : 0;
    if (written < length && (status >= 0 || status == UV_EAGAIN))
        status = queue_write(outflow, bytes + written, length - written);
    if (status < 0)
        outflow->on_failure(outflow->stream, status);
}
