#include "server/core/input.h"

#include "protocol/codec.h"
#include "server/core/cluster/relay.h"
#include "server/core/dispatch.h"
#include "server/core/room/moves.h"
#include "server/core/session/limits.h"

enum {
    MOST_HELD_BYTES = 16 * REQUEST_MAX_BYTES,
    MOST_UNFLUSHED_BYTES = 2 * 1024 * 1024,
    MOST_UNFLUSHED_OF_A_PEER = 256 * 1024,
};

/* This allows more than one step in 10 ms, so a client that only walks into walls stays connected.
 */
static const RateLimit FAULT_LIMIT = {.burst = 2000, .interval_ms = 5};

static void handle_held(void *owner);

/* Faults are settled between messages, so that no handler sees its own peer close under it. */
static void settle_faults(Peer *peer) {
    for (; peer->new_faults > 0 && !peer->closing; peer->new_faults--)
        if (!rate_allows(&peer->faults, FAULT_LIMIT, peer->runtime->now))
            peer_fail(peer, ERROR_FLOODING, "too many messages were refused");
}

static bool hold(Peer *peer, const uint8_t *bytes, size_t size) {
    peer->retry.expire = handle_held;
    peer->retry.owner = peer;
    if (peer->held.length + size > MOST_HELD_BYTES)
        peer_fail(peer, ERROR_FLOODING,
                  "at most 64 KiB may follow a message that is not yet answered");
    else
        buffer_append(&peer->held, bytes, size);
    return !peer->closing;
}

/* Steps that piled up during a stall, and requests with large answers, are spread over turns of
 * the loop, so that they neither hold up other rooms nor pile up in memory. */
static bool must_yield(Peer *peer, const Message *message) {
    if (message->type == MSG_MOVE && peer->steps_unflushed > MOVE_MAX_STEPS)
        return true;
    peer->steps_unflushed += message->type == MSG_MOVE ? message->move.steps_count : 0;
    return peer->output.length > MOST_UNFLUSHED_OF_A_PEER ||
           (message->type != MSG_MOVE && peer->table->unflushed_bytes > MOST_UNFLUSHED_BYTES);
}

static void take_message(Peer *peer, const Message *message, const uint8_t *bytes, size_t size) {
    size_t unflushed = peer->table->unflushed_bytes;
    bool must_wait = dispatch_must_wait(peer, message->type);
    if (!must_wait && must_yield(peer, message)) {
        peer_await_flush(peer);
        if (hold(peer, bytes, size))
            runtime_set_deadline(peer->runtime, &peer->retry, 1);
    } else if (must_wait || !dispatch(peer, message, (Blob){bytes, size})) {
        hold(peer, bytes, size);
    } else if (message->type != MSG_MOVE) {
        limits_charge_output(peer, peer->table->unflushed_bytes - unflushed);
    }
}

static bool handle_message(void *context, const uint8_t *bytes, size_t size) {
    Peer *peer = context;
    peer->heard_at = peer->runtime->now;
    peer->pinged = false;
    if (peer->partner) {
        relay_forward(peer, bytes, size);
        return !peer->closing;
    }
    if (peer->awaits_store || peer->held.length > 0)
        return hold(peer, bytes, size);

    Message message;
    Problem problem;
    DecodeStatus status = message_decode(bytes, size, TO_SERVER, &message, &problem);
    if (status == DECODED || status == DECODE_BAD_FIELD)
        peer->handling = message.type;
    if (status == DECODED)
        take_message(peer, &message, bytes, size);
    else
        peer_refuse(peer, status == DECODE_UNKNOWN_TYPE ? ERROR_UNKNOWN_MESSAGE : ERROR_BAD_MESSAGE,
                    problem.text);
    peer->handling = MSG_COUNT;
    message_free(&message);
    settle_faults(peer);
    return !peer->closing;
}

static void handle_held(void *owner) {
    Peer *peer = owner;
    Buffer held = peer->held;
    peer->held = (Buffer){0};
    reader_feed(&(Reader){.max_depth = DEEPEST_SCAN}, held.bytes, held.length, MOST_HELD_BYTES,
                handle_message, peer);
    buffer_free(&held);
}

void input_receive(Peer *peer, const uint8_t *bytes, size_t length) {
    moves_prefetch(peer);
    const Limits *limits = &peer->runtime->config.limits;
    Problem limit;
    peer->reader.max_depth = peer->is_dialled ? MESSAGE_MAX_DEPTH : limits->max_message_depth;
    switch (reader_feed(&peer->reader, bytes, length,
                        peer->is_dialled ? REPLY_MAX_BYTES : limits->max_message_bytes,
                        handle_message, peer)) {
    case SCAN_MALFORMED:
        peer_fail(peer, ERROR_MALFORMED, "this is a mazerace server: it reads MessagePack arrays");
        break;
    case SCAN_TOO_LARGE:
        problem_set(&limit, "a message can have at most %u bytes", limits->max_message_bytes);
        peer_fail(peer, ERROR_TOO_LARGE, limit.text);
        break;
    case SCAN_TOO_DEEP:
        problem_set(&limit, "a message can nest at most %u deep", limits->max_message_depth);
        peer_fail(peer, ERROR_TOO_DEEP, limit.text);
        break;
    default:
        break;
    }
}
