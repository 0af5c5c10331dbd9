/* /live: a WebSocket that passes on what the core tells a spectator. */
#pragma once

#include "server/web/query.h"

/* Before the handshake, while the request can still be read. */
void live_prepare(Visitor *visitor, const WebQuery *query);

/* After the handshake. Its chore then calls live_ask_core. */
void live_begin(Visitor *visitor);
void live_ask_core(Visitor *visitor);

/* Counts a frame from the browser, which has nothing to say but pong. */
void live_count_frame(Visitor *visitor, size_t length);

/* Pings it, or drops it if the last pings brought no pong. */
void live_check_pulse(Visitor *visitor);

/* Gives up its seat, if it has one. */
void live_leave(Visitor *visitor);
