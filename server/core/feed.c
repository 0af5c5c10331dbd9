#include "server/core/feed.h"

#include <string.h>

#include "base/memory.h"
#include "server/core/peer.h"
#include "server/core/web_spectators.h"

enum { MOST_WAITING_BYTES = 4 * 1024 * 1024 };

/* Comes before each message in the feed. */
typedef struct {
    Millis due;
    size_t length;
} Label;

struct Feed {
    uint32_t delay_ms;
    bool has_begun;
    bool overflowed;
    Buffer waiting;
    size_t sent; /* of the waiting bytes */
    Deadline next;
};

static void send_due(void *owner) {
    Seat *seat = owner;
    Feed *feed = seat->feed;
    Server *server = seat->room->server;
    if (feed->overflowed && seat->player->peer) {
        peer_close(seat->player->peer); /* It resumes, from a fresh snapshot. */
        return;
    }
    for (Label label; feed->sent < feed->waiting.length;
         feed->sent += sizeof label + label.length) {
        memcpy(&label, feed->waiting.bytes + feed->sent, sizeof label);
        if (label.due > server->now) {
            deadlines_set(&server->deadlines, &feed->next, label.due);
            break;
        }
        peer_write(seat->player->peer, feed->waiting.bytes + feed->sent + sizeof label,
                   label.length);
    }
    if (feed->sent > feed->waiting.length / 2) {
        buffer_consume(&feed->waiting, feed->sent);
        server->delayed_bytes -= feed->sent;
        feed->sent = 0;
    }
}

void feed_open(Seat *seat, uint32_t delay_ms) {
    seat->feed = MEM_NEW(Feed);
    *seat->feed = (Feed){delay_ms, .next = {.expire = send_due, .owner = seat}};
}

void feed_restart(Seat *seat) {
    Feed *feed = seat->feed;
    if (!feed)
        return;
    deadlines_cancel(&seat->room->server->deadlines, &feed->next);
    seat->room->server->delayed_bytes -= feed->waiting.length;
    buffer_free(&feed->waiting);
    *feed = (Feed){feed->delay_ms, .next = feed->next};
}

void feed_close(Seat *seat) {
    feed_restart(seat);
    free(seat->feed);
    seat->feed = NULL;
}

/* When all feeds together hold too much, it is browsers that give way. */
static bool is_full(const Seat *seat) {
    const Server *server = seat->room->server;
    return seat->feed->waiting.length - seat->feed->sent > MOST_WAITING_BYTES ||
           (is_web_spectator(seat->player) &&
            server->delayed_bytes > server->config.limits.max_delayed_bytes);
}

/* Its memory is given back at once, so that no more feeds are lost than must be. */
static void overflow(Seat *seat) {
    feed_restart(seat);
    seat->feed->has_begun = seat->feed->overflowed = true;
    server_set_deadline(seat->room->server, &seat->feed->next, 0);
}

bool feed_takes(Seat *seat, const Buffer *encoded) {
    Feed *feed = seat->feed;
    Server *server = seat->room->server;
    if (!feed->has_begun) {
        feed->has_begun = true;
        return false;
    }
    if (!feed->overflowed && is_full(seat))
        overflow(seat);
    if (feed->overflowed)
        return true;
    Label label = {server->now + feed->delay_ms, encoded->length};
    buffer_append(&feed->waiting, &label, sizeof label);
    buffer_append(&feed->waiting, encoded->bytes, encoded->length);
    server->delayed_bytes += sizeof label + encoded->length;
    if (!deadline_is_set(&feed->next))
        deadlines_set(&server->deadlines, &feed->next, label.due);
    return true;
}
