/* How late the loop is, as a timer finds it twice a second. */
#pragma once

#include <uv.h>

#include "base/common.h"

enum { LAG_BUCKETS = 10 };
extern const uint32_t LAG_BOUNDS_MS[LAG_BUCKETS];

typedef struct {
    uv_timer_t timer;
    uint64_t due_ns;
    uint64_t samples, total_ns;
    uint64_t within[LAG_BUCKETS]; /* the samples up to each bound */
} Lag;

/* Close `lag->timer` to stop. */
void lag_start(Lag *lag, uv_loop_t *loop);
