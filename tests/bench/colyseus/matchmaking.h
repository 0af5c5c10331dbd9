/* Reserves a seat in a Colyseus room, over HTTP. */
#pragma once

#include "base/buffer.h"
#include "net/conn.h"

typedef struct {
    char text[32];
} RoomId;

typedef struct {
    Conn *conn; /* NULL unless a request is under way */
    Buffer response;
    void (*on_reserved)(void *owner, RoomId room, const char *websocket_path);
    void (*on_failed)(void *owner, const char *reason);
    void *owner;
} Matchmaking;

/* The caller has set the events and their owner. One of the two follows. */
void matchmaking_create(Matchmaking *request, uv_loop_t *loop, uint16_t port, uint32_t step_ms,
                        double first_race_share);
void matchmaking_join(Matchmaking *request, uv_loop_t *loop, uint16_t port, RoomId room);

/* Harmless on one that is over or was never begun. */
void matchmaking_cancel(Matchmaking *request);
