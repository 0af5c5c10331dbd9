#include "server/core/store_job.h"

#include "base/memory.h"

const char STORE_FAILED[] = "store_failed";

StoreJob *store_job_new(StoreJobKind kind, Date now) {
    StoreJob *job = MEM_NEW(StoreJob);
    job->kind = kind;
    job->now = now;
    return job;
}

void store_job_free(StoreJob *job) {
    pool_free(&job->pool);
    buffer_free(&job->bytes);
    free(job);
}

void store_queue_join(StoreQueue *queue, StoreQueue *more) {
    if (!more->first)
        return;
    *(queue->first ? &queue->last->next : &queue->first) = more->first;
    queue->last = more->last;
    *more = (StoreQueue){0};
}

void store_queue_add(StoreQueue *queue, StoreJob *job) {
    job->next = NULL;
    store_queue_join(queue, &(StoreQueue){job, job});
}

StoreJob *store_queue_take(StoreQueue *queue) {
    StoreJob *job = queue->first;
    if (job)
        queue->first = job->next;
    return job;
}
