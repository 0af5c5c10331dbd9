#include "server/web/sending.h"

#include <errno.h>
#include <libwebsockets.h>
#include <string.h>

#include "net/loop.h"
#include "server/web/live.h"
#include "server/web/visitor.h"

enum { RESPONSE_PIECE_BYTES = 128 * 1024, LONGEST_RETRY_MS = 250 };

/* Each piece is sent or copied before the next is made, so all visitors share one. */
static uint8_t *chunk(void) {
    static uint8_t bytes[LWS_PRE + FRAME_BYTES];
    return bytes + LWS_PRE;
}

static bool send_chunk(Visitor *visitor, size_t length, enum lws_write_protocol kind) {
    return lws_write(visitor->socket, chunk(), length, kind) >= 0;
}

void sending_last_words(Visitor *visitor, const Buffer *words) {
    memcpy(chunk(), words->bytes, words->length);
    send_chunk(visitor, words->length, LWS_WRITE_HTTP);
}

static void pause_reading(Visitor *visitor, bool is_paused) {
    if (visitor->is_paused != is_paused)
        lws_rx_flow_control(visitor->socket, !is_paused);
    visitor->is_paused = is_paused;
}

static void end_response(Visitor *visitor) {
    if (visitor->must_rest) {
        visitor->must_rest = false;
        pause_reading(visitor, true);
        visitor_enter(visitor, VISIT_RESTING);
        return;
    }
    visitor_enter(visitor, VISIT_AWAITING);
    pause_reading(visitor, false);
    if (lws_http_transaction_completed(visitor->socket))
        visitor_dismiss(visitor);
    else
        lws_set_timeout(visitor->socket, NO_PENDING_TIMEOUT, 0);
}

static void await_room(Visitor *visitor) {
    pause_reading(visitor, true);
    visitor->retry_ms = min_u32(visitor->retry_ms + visitor->retry_ms / 2 + 1, LONGEST_RETRY_MS);
    agenda_set(&visitor->web->agenda, &visitor->retry, loop_now() + visitor->retry_ms);
}

/* While a response is owed the library reads nothing, yet wakes the loop again and again for what
 * has come, unless reading is paused. And while that is paused it does not write. So responses go
 * straight to the socket. */
static void send_response(Visitor *visitor) {
    Outbox *outbox = &visitor->outbox;
    struct iovec pieces[2];
    outbox_peek(outbox, RESPONSE_PIECE_BYTES, pieces);
    ssize_t sent = writev(lws_get_socket_fd(visitor->socket), pieces, COUNT_OF(pieces));
    bool has_failed = sent < 0 && errno != EAGAIN && errno != EINTR;
    if (sent > 0) {
        visitor->retry_ms = 0;
        outbox_consume(outbox, (size_t)sent);
        visitor_note_progress(visitor);
    }
    bool is_sent = outbox_is_empty(outbox);
    if (has_failed || (is_sent && (visitor->manner.is_last || visitor->web->stops_at)))
        visitor_dismiss(visitor);
    else if (lws_send_pipe_choked(visitor->socket))
        await_room(visitor);
    else if (is_sent)
        end_response(visitor);
    else
        visitor_send(visitor);
}

static bool send_frame(Visitor *visitor) {
    if (visitor->owes_ping) {
        visitor->owes_ping = false;
        *chunk() = '?'; /* An empty pong would not be reported. */
        return send_chunk(visitor, 1, LWS_WRITE_PING);
    }
    struct iovec pieces[2];
    outbox_peek(&visitor->outbox, FRAME_BYTES, pieces);
    size_t length = pieces[0].iov_len;
    if (length == 0)
        return true;
    memcpy(chunk(), pieces[0].iov_base, length);
    outbox_consume(&visitor->outbox, length);
    visitor_note_progress(visitor);
    return send_chunk(visitor, length, LWS_WRITE_BINARY);
}

bool sending_on_writable(Visitor *visitor) {
    if (!visitor->awaits_writing) {
        if (!visitor->chore.spot.line) /* The library's only sign that it has answered a ping. */
            live_count_frame(visitor, 0);
        return true;
    }
    visitor->awaits_writing = false;
    if (!send_frame(visitor))
        return false;
    if (!outbox_is_empty(&visitor->outbox) || lws_partial_buffered(visitor->socket) ||
        visitor->stage == VISIT_PARTING)
        visitor_send(visitor);
    return true;
}

/* Asked from inside a callback, some builds of the library hang up without the closing frame. */
static void close_websocket(Visitor *visitor) {
    visitor_enter(visitor, VISIT_CLOSING);
    lws_close_reason(visitor->socket, LWS_CLOSE_STATUS_NORMAL, NULL, 0);
    lws_set_timeout(visitor->socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
}

void sending_go_on(Visitor *visitor) {
    if (visitor->stage == VISIT_PARTING && outbox_is_empty(&visitor->outbox) &&
        !lws_partial_buffered(visitor->socket)) {
        close_websocket(visitor);
    } else if (visitor->is_websocket) {
        visitor->awaits_writing = true;
        lws_callback_on_writable(visitor->socket);
    } else if (visitor->stage == VISIT_ANSWERING) {
        send_response(visitor);
    } else if (visitor->ticket) {
        pause_reading(visitor, true);
    }
}

/* The library's ways to close first wait to send what it holds, which a stalled reader never takes.
 */
void sending_cut(Visitor *visitor, bool discards) {
    int descriptor = lws_get_socket_fd(visitor->socket);
    setsockopt(descriptor, SOL_SOCKET, SO_LINGER, &(struct linger){.l_onoff = discards},
               sizeof(struct linger));
    shutdown(descriptor, SHUT_RDWR);
    pause_reading(visitor, false);
    lws_callback_on_writable(visitor->socket);
}
