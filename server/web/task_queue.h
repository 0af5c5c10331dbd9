/* Runs functions on the loop, in the order that any thread posted them. It takes only a little of
 * each turn of the loop, so that moves are read in between. */
#pragma once

#include <sys/queue.h>
#include <uv.h>

typedef void TaskFunction(void *argument);

typedef struct {
    uv_async_t wakeup;
    uv_mutex_t lock;
    STAILQ_HEAD(, Task) tasks;
} TaskQueue;

void task_queue_open(TaskQueue *queue, uv_loop_t *loop);

/* The function never runs from inside this call, and cannot be cancelled. */
void task_queue_post(TaskQueue *queue, TaskFunction *function, void *argument);

/* Runs the tasks that are left. Nothing may be posted afterwards. */
void task_queue_close(TaskQueue *queue);
