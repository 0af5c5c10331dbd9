#include "server/store/worker.h"

#include "base/memory.h"

static void work(void *argument) {
    StoreWorker *worker = argument;
    StoreQueue waiting = {0}, done = {0};
    for (;;) {
        uv_mutex_lock(&worker->mutex);
        if (done.first)
            uv_async_send(&worker->wake_loop);
        store_queue_join(&worker->done, &done);
        while (!waiting.first && !worker->waiting.first && !worker->stopping)
            uv_cond_wait(&worker->has_work, &worker->mutex);
        store_queue_join(&waiting, &worker->waiting);
        uv_mutex_unlock(&worker->mutex);
        if (!waiting.first)
            break;
        store_work(worker->store, &waiting, &done);
    }
    /* The loop's thread is waiting for this one to end. */
    store_stop_holding(worker->store, &worker->done);
}

static void hand_back(uv_async_t *handle) {
    StoreWorker *worker = handle->data;
    StoreQueue done = {0};
    uv_mutex_lock(&worker->mutex);
    store_queue_join(&done, &worker->done);
    uv_mutex_unlock(&worker->mutex);
    for (StoreJob *job; (job = store_queue_take(&done));)
        worker->on_done(worker->owner, job);
}

void store_worker_start(StoreWorker *worker, uv_loop_t *loop) {
    uv_async_init(loop, &worker->wake_loop, hand_back);
    worker->wake_loop.data = worker;
    bool started = uv_mutex_init(&worker->mutex) == 0 && uv_cond_init(&worker->has_work) == 0 &&
                   uv_thread_create(&worker->thread, work, worker) == 0;
    mem_checked(started ? worker : NULL);
}

typedef struct {
    uv_work_t request;
    StoreWorker *worker;
    StoreJob *job;
} Backup;

static void back_up(uv_work_t *request) {
    Backup *backup = (Backup *)request;
    store_back_up(backup->worker->store, backup->job);
}

static void after_backup(uv_work_t *request, int status) {
    (void)status;
    Backup *backup = (Backup *)request;
    backup->worker->on_done(backup->worker->owner, backup->job);
    free(backup);
}

void store_worker_add(StoreWorker *worker, StoreQueue *jobs) {
    StoreQueue own = {0};
    for (StoreJob *job; (job = store_queue_take(jobs));) {
        if (job->kind != STORE_BACK_UP) {
            store_queue_add(&own, job);
            continue;
        }
        Backup *backup = MEM_NEW(Backup);
        *backup = (Backup){.worker = worker, .job = job};
        uv_queue_work(worker->wake_loop.loop, &backup->request, back_up, after_backup);
    }
    if (!own.first)
        return;
    uv_mutex_lock(&worker->mutex);
    store_queue_join(&worker->waiting, &own);
    uv_cond_signal(&worker->has_work);
    uv_mutex_unlock(&worker->mutex);
}

void store_worker_stop(StoreWorker *worker) {
    uv_mutex_lock(&worker->mutex);
    worker->stopping = true;
    uv_cond_signal(&worker->has_work);
    uv_mutex_unlock(&worker->mutex);
    uv_thread_join(&worker->thread);
    hand_back(&worker->wake_loop);
    uv_close((uv_handle_t *)&worker->wake_loop, NULL);
    uv_cond_destroy(&worker->has_work);
    uv_mutex_destroy(&worker->mutex);
}
