#include "client/bench/wheel.h"

#include "base/memory.h"
#include "net/loop.h"

/* A timer that was set again for sooner is still in its old list, and is passed over there. */
static void on_tick(uv_timer_t *ticker) {
    Wheel *wheel = ticker->data;
    for (Millis now = loop_now(); wheel->done < now;) {
        WheelSlot *slot = &wheel->slots[++wheel->done % WHEEL_MS];
        for (size_t i = 0; i < slot->count; i++) {
            WheelTimer *timer = slot->timers[i];
            if (timer->due == wheel->done) {
                timer->due = 0;
                link_service(timer->link);
            }
        }
        slot->count = 0;
    }
}

void wheel_start(Wheel *wheel, uv_loop_t *loop) {
    wheel->done = loop_now();
    uv_timer_init(loop, &wheel->ticker);
    wheel->ticker.data = wheel;
    uv_timer_start(&wheel->ticker, on_tick, 1, 1);
}

void wheel_stop(Wheel *wheel) {
    loop_close_handle(&wheel->ticker);
    for (size_t i = 0; i < WHEEL_MS; i++)
        free(wheel->slots[i].timers);
}

void wheel_set(Wheel *wheel, WheelTimer *timer, Millis due) {
    due = due > wheel->done ? earliest(due, wheel->done + WHEEL_MS - 1) : wheel->done + 1;
    if (timer->due && timer->due <= due)
        return;
    timer->due = due;
    WheelSlot *slot = &wheel->slots[due % WHEEL_MS];
    slot->timers = (WheelTimer **)mem_grow((void *)slot->timers, slot->count, &slot->capacity,
                                           sizeof(WheelTimer *));
    slot->timers[slot->count++] = timer;
}
