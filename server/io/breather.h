/* Waking for each move costs more than judging it. So a busy server looks at its sockets only once
 * a millisecond, and takes all that came meanwhile. A quiet one answers at once. */
#pragma once

#include "base/common.h"

/* All zeroes to begin with. */
typedef struct {
    uint64_t window_ends_ns;
    uint64_t moves_before;
    bool is_busy;
    uint64_t woke_ns;
} Breather;

/* How long to sleep at the end of a turn of the loop. `moves` counts all since the start. */
uint64_t breather_pause_ns(Breather *breather, uint64_t moves, uint64_t now_ns);
