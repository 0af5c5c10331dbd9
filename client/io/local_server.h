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
    Buffer text;
    bool has_first_line;
    bool is_shared; /* Another game started it. */
    int lock;       /* The server runs while any game holds this lock, which a crash releases. */
    Address address;
    void (*on_lost)(void *owner);
    void *owner;
} LocalServer;

/* `local` is NULL if no local server was wanted. */
typedef bool LoopMain(void *owner, uv_loop_t *loop, LocalServer *local, Problem *problem);

/* Opens a loop, starts a local server on it if that is `wanted`, and calls `run`. A loop does not
 * end while the server runs, so `run` calls local_server_stop when it has finished its work.
 * `on_lost`, which may be NULL, is called if the server ends before that. */
bool local_server_run(bool wanted, LoopMain *run, void (*on_lost)(void *owner), void *owner,
                      Problem *problem);

/* The loop runs on until the child has exited, unless other games still use it. NULL is ignored. */
void local_server_stop(LocalServer *server);
