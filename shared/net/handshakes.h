/* Does the steps of a server's TLS handshakes on a thread, as each key exchange would hold up the
 * loop for milliseconds. The callers' addresses take turns, so a flood from one barely delays
 * another. */
#pragma once

#include <sys/queue.h>
#include <uv.h>

#include "base/hash_map.h"
#include "net/layer.h"

typedef struct Handshake Handshake;

typedef struct {
    /* Not uv_async_t: with libuv 1.44, the loop spins until the thread that woke it runs again,
     * which on a shared core takes milliseconds. */
    uv_poll_t wake_loop;
    uv_file pipe[2];
    uv_thread_t thread;
    uv_mutex_t mutex;
    uv_cond_t has_work;
    HashMap callers; /* those with a handshake that waits, by address */
    TAILQ_HEAD(, Caller) turns;
    TAILQ_HEAD(, Handshake) done;
    bool is_running;
} Handshakes;

void handshakes_start(Handshakes *all, uv_loop_t *loop);

/* Gives the layer back, with its answer in its output. `status` is 0 or a libuv error. `rest` is
 * the input that was not used. The Handshake is gone. */
typedef void HandshakeCallback(void *owner, int status, const Buffer *rest);

typedef struct {
    const char *address;
    ConnLayer *layer; /* Nobody else may use it until the callback. */
    HandshakeCallback *callback;
    void *owner;
} HandshakeRequest;

/* Queues one step, for these bytes. It must not be called after handshakes_stop. */
Handshake *handshakes_add(Handshakes *all, const HandshakeRequest *request, const uint8_t *bytes,
                          size_t length);

/* Returns how many bytes it now holds. */
size_t handshake_add_input(Handshake *handshake, const uint8_t *bytes, size_t length);

/* Also frees the layer. The callback will not be called. */
void handshake_cancel(Handshake *handshake);

/* Calls every callback that is due, with UV_ECANCELED for those that still wait. It does nothing
 * if `all` is all zeroes. */
void handshakes_stop(Handshakes *all);
