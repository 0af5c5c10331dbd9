#include "net/handshakes.h"

#include <unistd.h>

#include "base/memory.h"
#include "net/loop.h"
#include "net/tls.h"

enum {
    /* Our client gives up after 6 s. An answer that it cannot use would only delay the others. */
    LONGEST_WAIT_MS = 5000,
    STACK_BYTES = 1024 * 1024,
};

typedef struct Caller {
    char *address;
    TAILQ_HEAD(, Handshake) waiting;
    TAILQ_ENTRY(Caller) turn;
} Caller;

struct Handshake {
    Handshakes *all;
    Caller *caller; /* NULL once it has stopped waiting */
    TAILQ_ENTRY(Handshake) entry;
    ConnLayer *layer;
    HandshakeCallback *callback; /* NULL once cancelled */
    void *owner;
    Buffer input;
    Millis too_late;
    int status;
};

static void start_waiting(Handshake *handshake, const char *address) {
    Handshakes *all = handshake->all;
    Caller *caller = hash_map_get(&all->callers, address);
    if (!caller) {
        caller = MEM_NEW(Caller);
        caller->address = mem_string(address);
        TAILQ_INIT(&caller->waiting);
        hash_map_add(&all->callers, caller->address, caller);
        TAILQ_INSERT_TAIL(&all->turns, caller, turn);
    }
    handshake->caller = caller;
    /* One that is half done goes first, so that it does not wait twice. */
    if (tls_awaits_hello(handshake->layer))
        TAILQ_INSERT_TAIL(&caller->waiting, handshake, entry);
    else
        TAILQ_INSERT_HEAD(&caller->waiting, handshake, entry);
}

static void stop_waiting(Handshake *handshake) {
    Caller *caller = handshake->caller;
    handshake->caller = NULL;
    TAILQ_REMOVE(&caller->waiting, handshake, entry);
    if (!TAILQ_EMPTY(&caller->waiting))
        return;
    TAILQ_REMOVE(&handshake->all->turns, caller, turn);
    hash_map_remove(&handshake->all->callers, caller->address);
    free(caller->address);
    free(caller);
}

static Handshake *take_next(Handshakes *all) {
    Caller *caller = TAILQ_FIRST(&all->turns);
    if (!caller)
        return NULL;
    TAILQ_REMOVE(&all->turns, caller, turn);
    TAILQ_INSERT_TAIL(&all->turns, caller, turn);
    Handshake *handshake = TAILQ_FIRST(&caller->waiting);
    stop_waiting(handshake);
    return handshake;
}

/* The mutex is held, except during the work. */
static int answer(Handshake *handshake) {
    if (!handshake->all->is_running)
        return UV_ECANCELED;
    if (loop_now() >= handshake->too_late)
        return UV_ETIMEDOUT;
    Buffer input = handshake->input;
    handshake->input = (Buffer){0};
    uv_mutex_unlock(&handshake->all->mutex);
    ConnLayer *layer = handshake->layer;
    layer->input = input.bytes;
    layer->input_left = input.length;
    int status = tls_shake_hands(layer);
    buffer_consume(&input, input.length - layer->input_left);
    uv_mutex_lock(&handshake->all->mutex);
    buffer_append(&input, handshake->input.bytes, handshake->input.length);
    buffer_free(&handshake->input);
    handshake->input = input;
    return status;
}

static void work(void *context) {
    Handshakes *all = context;
    worker_lower_priority();
    uv_mutex_lock(&all->mutex);
    for (Handshake *handshake; (handshake = take_next(all)) || all->is_running;) {
        if (!handshake) {
            uv_cond_wait(&all->has_work, &all->mutex);
            continue;
        }
        handshake->status = answer(handshake);
        TAILQ_INSERT_TAIL(&all->done, handshake, entry);
        uv_mutex_unlock(&all->mutex);
        ssize_t unused = write(all->pipe[1], "", 1); /* A full pipe wakes the loop too. */
        (void)unused;
        uv_mutex_lock(&all->mutex);
    }
    uv_mutex_unlock(&all->mutex);
}

static void finish(Handshake *handshake) {
    if (handshake->callback)
        handshake->callback(handshake->owner, handshake->status, &handshake->input);
    else
        handshake->layer->ops->free(handshake->layer, UV_ECANCELED);
    buffer_free(&handshake->input);
    free(handshake);
}

static Handshake *take_done(Handshakes *all) {
    uv_mutex_lock(&all->mutex);
    Handshake *handshake = TAILQ_FIRST(&all->done);
    if (handshake)
        TAILQ_REMOVE(&all->done, handshake, entry);
    uv_mutex_unlock(&all->mutex);
    return handshake;
}

static void hand_back(Handshakes *all) {
    for (Handshake *handshake; (handshake = take_done(all));)
        finish(handshake);
}

static void on_woken(uv_poll_t *wake_loop, int status, int events) {
    (void)status;
    (void)events;
    Handshakes *all = wake_loop->data;
    char bytes[256];
    if (read(all->pipe[0], bytes, sizeof bytes) > 0)
        hand_back(all);
}

void handshakes_start(Handshakes *all, uv_loop_t *loop) {
    *all = (Handshakes){.is_running = true};
    TAILQ_INIT(&all->turns);
    TAILQ_INIT(&all->done);
    all->wake_loop.data = all;
    const uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, STACK_BYTES};
    bool started =
        uv_pipe(all->pipe, UV_NONBLOCK_PIPE, UV_NONBLOCK_PIPE) == 0 &&
        uv_poll_init(loop, &all->wake_loop, all->pipe[0]) == 0 &&
        uv_poll_start(&all->wake_loop, UV_READABLE, on_woken) == 0 &&
        uv_random(NULL, NULL, &all->callers.salt, sizeof all->callers.salt, 0, NULL) == 0 &&
        uv_mutex_init(&all->mutex) == 0 && uv_cond_init(&all->has_work) == 0 &&
        uv_thread_create_ex(&all->thread, &options, work, all) == 0;
    mem_checked(started ? all : NULL);
}

Handshake *handshakes_add(Handshakes *all, const HandshakeRequest *request, const uint8_t *bytes,
                          size_t length) {
    Handshake *handshake = MEM_NEW(Handshake);
    *handshake = (Handshake){all, .layer = request->layer, .callback = request->callback,
                             .owner = request->owner, .too_late = loop_now() + LONGEST_WAIT_MS};
    buffer_append(&handshake->input, bytes, length);
    uv_mutex_lock(&all->mutex);
    start_waiting(handshake, request->address);
    uv_mutex_unlock(&all->mutex);
    uv_cond_signal(&all->has_work);
    return handshake;
}

size_t handshake_add_input(Handshake *handshake, const uint8_t *bytes, size_t length) {
    uv_mutex_lock(&handshake->all->mutex);
    buffer_append(&handshake->input, bytes, length);
    size_t held = handshake->input.length;
    uv_mutex_unlock(&handshake->all->mutex);
    return held;
}

void handshake_cancel(Handshake *handshake) {
    handshake->callback = NULL;
    uv_mutex_lock(&handshake->all->mutex);
    bool was_waiting = handshake->caller != NULL;
    if (was_waiting)
        stop_waiting(handshake);
    uv_mutex_unlock(&handshake->all->mutex);
    if (was_waiting)
        finish(handshake);
}

void handshakes_stop(Handshakes *all) {
    if (!all->is_running)
        return;
    uv_mutex_lock(&all->mutex);
    all->is_running = false;
    uv_cond_signal(&all->has_work);
    uv_mutex_unlock(&all->mutex);
    uv_thread_join(&all->thread);
    hand_back(all);
    uv_close((uv_handle_t *)&all->wake_loop, NULL);
    close(all->pipe[0]);
    close(all->pipe[1]);
    uv_cond_destroy(&all->has_work);
    uv_mutex_destroy(&all->mutex);
    hash_map_free(&all->callers);
}
