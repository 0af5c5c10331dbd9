/* The one thread that uses the store, so that the loop never waits for the disk. */
#pragma once

#include <uv.h>

#include "server/store/store.h"

typedef struct {
    Store *store;
    void (*on_done)(void *owner, StoreJob *job); /* on the loop's thread, in the jobs' order */
    void *owner;
    uv_thread_t thread;
    uv_async_t wake_loop;
    uv_mutex_t mutex; /* guards all that follows */
    uv_cond_t has_work;
    StoreQueue waiting, done;
    bool stopping;
} StoreWorker;

/* Set the first three members first. The struct must outlive the loop. */
void store_worker_start(StoreWorker *worker, uv_loop_t *loop);

void store_worker_add(StoreWorker *worker, StoreQueue *jobs);

/* Waits until every job but a backup has been done and handed back. */
void store_worker_stop(StoreWorker *worker);
