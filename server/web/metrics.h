/* /metrics, in Prometheus's text format. docs/reference/web-api.md lists them. */
#pragma once

#include "server/web/api_queue.h"

enum { LAG_BUCKETS = 10 };

/* A timer samples how late the loop is, twice a second. */
typedef struct {
    uint64_t started_ms;
    uv_timer_t timer;
    uint64_t due_ns;
    uint64_t samples, total_lag_ns;
    uint64_t buckets[LAG_BUCKETS]; /* each counts the samples up to its bound */
} LoopMetrics;

/* Close `metrics->timer` to stop. */
void metrics_start(LoopMetrics *metrics, uv_loop_t *loop);

void metrics_print(const LoopMetrics *loop, const Http *http, const ApiQueue *api, Buffer *out);
