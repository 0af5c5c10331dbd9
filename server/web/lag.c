#include "server/web/lag.h"

enum { PERIOD_MS = 500, NS_IN_A_MS = 1000 * 1000 };

/* libuv's timers are good to a millisecond, so nothing finer would mean anything. */
const uint32_t LAG_BOUNDS_MS[LAG_BUCKETS] = {2, 5, 10, 25, 50, 100, 250, 500, 1000, 5000};

static void take_sample(uv_timer_t *timer);

static void await_sample(Lag *lag) {
    uv_update_time(lag->timer.loop);
    lag->due_ns = uv_hrtime() + (uint64_t)PERIOD_MS * NS_IN_A_MS;
    uv_timer_start(&lag->timer, take_sample, PERIOD_MS, 0);
}

static void take_sample(uv_timer_t *timer) {
    Lag *lag = timer->data;
    uint64_t now = uv_hrtime(), late_ns = now > lag->due_ns ? now - lag->due_ns : 0;
    lag->samples++;
    lag->total_ns += late_ns;
    for (size_t i = 0; i < LAG_BUCKETS; i++)
        lag->within[i] += late_ns <= (uint64_t)LAG_BOUNDS_MS[i] * NS_IN_A_MS;
    await_sample(lag);
}

void lag_start(Lag *lag, uv_loop_t *loop) {
    uv_timer_init(loop, &lag->timer);
    lag->timer.data = lag;
    await_sample(lag);
}
