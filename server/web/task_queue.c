#include "server/web/task_queue.h"

#include "base/memory.h"
#include "net/loop.h"

enum { LONGEST_TURN_NS = 250 * 1000 };

typedef struct Task {
    TaskFunction *function;
    void *argument;
    STAILQ_ENTRY(Task) entry;
} Task;

/* Returns false if the queue was empty. */
static bool run_one(TaskQueue *queue) {
    uv_mutex_lock(&queue->lock);
    Task *task = STAILQ_FIRST(&queue->tasks);
    if (task)
        STAILQ_REMOVE_HEAD(&queue->tasks, entry);
    uv_mutex_unlock(&queue->lock);
    if (!task)
        return false;
    task->function(task->argument);
    free(task);
    return true;
}

static void on_wakeup(uv_async_t *wakeup) {
    for (uint64_t end = uv_hrtime() + LONGEST_TURN_NS; uv_hrtime() < end;)
        if (!run_one(wakeup->data))
            return;
    uv_async_send(wakeup);
}

void task_queue_open(TaskQueue *queue, uv_loop_t *loop) {
    uv_async_init(loop, &queue->wakeup, on_wakeup);
    queue->wakeup.data = queue;
    uv_mutex_init(&queue->lock);
    STAILQ_INIT(&queue->tasks);
}

void task_queue_post(TaskQueue *queue, TaskFunction *function, void *argument) {
    Task *task = MEM_NEW(Task);
    *task = (Task){function, argument};
    uv_mutex_lock(&queue->lock);
    STAILQ_INSERT_TAIL(&queue->tasks, task, entry);
    uv_mutex_unlock(&queue->lock);
    uv_async_send(&queue->wakeup);
}

void task_queue_close(TaskQueue *queue) {
    while (run_one(queue))
        continue;
    uv_mutex_destroy(&queue->lock);
    loop_close_handle(&queue->wakeup);
}
