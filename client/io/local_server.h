/* A mazerace-server of our own, as a child process on loopback. It keeps the records of this user's
 * games, so games that are open at once share the first one's. */
#pragma once

#include <uv.h>

#include "base/buffer.h"
#include "net/address.h"

typedef struct {
    uv_process_t process;
    uv_pipe_t input;
    uv_pipe_t output;
    Buffer said;
    bool has_spoken;
    bool is_borrowed; /* another game started it */
    int lock;         /* keeps it running, and goes however we end */
    Address address;
    /* Optional: tells of a server that ended before it was stopped. */
    void (*on_lost)(void *owner);
    void *owner;
} LocalServer;

/* Runs the loop until the server is listening. Whether or not it succeeds, call local_server_stop,
 * and keep the struct until the loop has ended. */
bool local_server_start(LocalServer *server, uv_loop_t *loop, Problem *problem);

/* The loop runs on until the child has exited, unless other games still use it. */
void local_server_stop(LocalServer *server);
