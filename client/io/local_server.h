/* A mazerace-server of our own, as a child process on loopback. */
#pragma once

#include <uv.h>

#include "base/buffer.h"
#include "net/address.h"

typedef struct {
    uv_process_t process;
    uv_pipe_t input; /* the server stops when this closes, however we end */
    uv_pipe_t output;
    Buffer said;
    bool done_reading;
    Address address;
    /* Optional: tells of a server that ended before it was stopped. */
    void (*on_lost)(void *owner);
    void *owner;
} LocalServer;

/* Runs the loop until the server is listening. Whether or not it succeeds, call local_server_stop,
 * and keep the struct until the loop has ended. */
bool local_server_start(LocalServer *server, uv_loop_t *loop, Problem *problem);

/* The loop runs on until the child has exited. */
void local_server_stop(LocalServer *server);
