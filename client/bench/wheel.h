/* Timers for very many links, with a list for each of the coming milliseconds. libuv keeps its
 * timers in a heap, which with thousands of them costs a step more than its encoding does. */
#pragma once

#include "client/io/link.h"

enum { WHEEL_MS = 2048 };

/* All zeroes is not set. */
typedef struct {
    Link *link;
    Millis due;
} WheelTimer;

typedef struct {
    WheelTimer **timers;
    size_t count, capacity;
} WheelSlot;

typedef struct {
    uv_timer_t ticker;
    Millis done; /* the last millisecond that has been served */
    WheelSlot slots[WHEEL_MS];
} Wheel;

/* The wheel must be zeroed. Once it is stopped, no timer may be set. */
void wheel_start(Wheel *wheel, uv_loop_t *loop);
void wheel_stop(Wheel *wheel);

/* Has the timer's link serviced at `due`. That may also happen sooner. */
void wheel_set(Wheel *wheel, WheelTimer *timer, Millis due);
