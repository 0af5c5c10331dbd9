/* Serves the requests under /api/. Only a few query the core at once, so that saving a game never
 * waits behind a crowd. The others wait in a queue. */
#pragma once

#include "server/web/http.h"

typedef TAILQ_HEAD(, ApiJob) ApiJobList;

/* Heavy and light requests wait apart, so that downloads do not hold up the pages. */
typedef struct {
    ApiJobList waiting;
    uint32_t waiting_count, active_count;
    ApiJobList for_worker; /* A worker thread has the first, and the others wait for it. */
} ApiLane;

typedef struct {
    const WebConfig *config;
    Pump *pump;
    TaskQueue *tasks;
    ApiLane light, heavy;
    bool is_stopping;
} ApiQueue;

void api_queue_init(ApiQueue *queue, const WebConfig *config, Pump *pump, TaskQueue *tasks);

/* Answers the request, now or later. */
void api_queue_add(ApiQueue *queue, HttpConnection *connection, Request request);

/* Call after pump_stop, again and again until it returns true. Unfinished requests get a 503. */
bool api_queue_drain(ApiQueue *queue);
