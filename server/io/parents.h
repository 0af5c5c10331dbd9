/* Serving `mazerace play`. The game that started this server holds its standard input open, and
 * every game that uses it holds a shared lock. The server stops once all have let go, however they
 * ended. */
#pragma once

#include <uv.h>

#include "base/problem.h"

/* Set the first two members, and leave the rest zero. */
typedef struct {
    void (*on_all_gone)(void *owner);
    void *owner;
    uv_pipe_t input;
    uv_timer_t poll;
    int lock;
} Parents;

/* `directory` is NULL for a server with no records, which no other game can find. */
bool parents_follow(Parents *parents, uv_loop_t *loop, const char *directory, Problem *problem);

/* Harmless on a zeroed or closed one. */
void parents_close(Parents *parents);
