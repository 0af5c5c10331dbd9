/* One racer of the load: takes a seat, then runs each maze's shortest route at the pace. */
#pragma once

#include "client/bench/timings.h"
#include "matchmaking.h"
#include "maze/maze.h"
#include "websocket.h"

/* With this many unanswered, a runner waits: by then the server is seconds behind. */
enum { MOST_IN_FLIGHT = 128 };

/* What all runners share. */
typedef struct {
    uv_loop_t *loop;
    uint16_t port;
    uint32_t step_ms;
    uint32_t runners, rooms;
    bool has_stopped;

    uint64_t moves, races, unanswered;
    Timings acks;

    void (*on_seated)(void *owner);
    void (*on_first_go)(void *owner);
    void (*on_error)(void *owner, const char *reason);
    void *owner;
} Field;

typedef struct {
    Direction direction;
    Cell leads_to;
} RouteStep;

typedef struct {
    Micros sent_at;
    Cell leads_to;
} SentStep;

typedef struct {
    Field *field;
    uint32_t number; /* seat * rooms + room, so the first `rooms` are the hosts */
    RoomId room;     /* empty until its seat is reserved */
    Matchmaking matchmaking;
    WebSocket socket;
    uv_timer_t timer;

    RouteStep *route; /* NULL before the first race */
    uint32_t route_length, route_taken;
    Millis go_at, next_step_at;

    uint32_t sent, answered;
    SentStep in_flight[MOST_IN_FLIGHT]; /* by seq, in a ring */
} Runner;

/* A host creates its room. Anyone else joins `host`'s, which must be known by now. */
void runner_arrive(Runner *runner, Field *field, uint32_t number, const Runner *host);

void runner_start_races(Runner *host);

/* Not from inside one of the field's events. The runner must last until the loop ends. */
void runner_leave(Runner *runner);
