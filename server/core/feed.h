/* What a spectator of an event is told, held back for the organiser's delay. */
#pragma once

#include "server/core/state.h"

/* Sets `seat->feed`. Pair with feed_close, which does nothing for a seat without one. */
void feed_open(Seat *seat, uint32_t delay_ms);
void feed_close(Seat *seat);

/* For a new connection: forgets what waits, and lets the snapshot's `room` through at once. */
void feed_restart(Seat *seat);

/* Takes an encoded message, unless it is one to send at once. */
bool feed_takes(Seat *seat, const Buffer *encoded);

static inline bool feed_delays(MessageType type) {
    return type == MSG_ROOM || type == MSG_GO || type == MSG_STATE || type == MSG_STANDINGS ||
           type == MSG_RESULTS;
}
