/* Accepts the game's connections for the pump. One from a trusted proxy is first held until its
 * PROXY header has been read, so that the core only ever hears of the player's own address. */
#pragma once

#include "server/io/pump.h"

/* Set the first three members, and leave the rest zero. */
typedef struct {
    Pump *pump;
    const char *trusted_proxies; /* borrowed; see address_list_has */
    void (*log)(LogLevel level, const char *line);
    Slots waiting;
    Handshakes handshakes;
    uv_idle_t next_turn;
    uv_stream_t *listener;
    uint32_t accepted; /* since one was last left for the next turn */
    bool has_told_of_stranger, has_told_of_bad_header;
} Entrance;

void entrance_open(Entrance *entrance, uv_loop_t *loop);

/* A Listener's `on_connection`, whose owner is the Entrance. */
void entrance_accept(void *owner, uv_stream_t *listener);

/* Drops the connections that still wait, for a header or a handshake. Call it before the pump
 * stops. */
void entrance_close(Entrance *entrance);
