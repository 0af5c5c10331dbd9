#include "server/core/room/feed.h"

#include <string.h>

#include "base/memory.h"

enum { MOST_WAITING_BYTES = 4 * 1024 * 1024 };

/* Precedes each message in `waiting`. */
typedef struct {
    Millis due;
    size_t length;
} Header;

struct Feed {
    Player *player;
    uint32_t delay_ms;
    size_t *all_delayed_bytes;
    Deadline next;
    bool has_begun;
    bool overflowed;
    Buffer waiting;
    size_t sent; /* bytes at the start of `waiting` */
};

static void send_due(void *owner) {
    Feed *feed = owner;
    Runtime *runtime = feed->player->runtime;
    Peer *peer = feed->player->peer;
    if (feed->overflowed && peer) {
        peer_close(peer); /* The client resumes, and gets a fresh snapshot. */
        return;
    }
    for (Header header; feed->sent < feed->waiting.length;
         feed->sent += sizeof header + header.length) {
        memcpy(&header, feed->waiting.bytes + feed->sent, sizeof header);
        if (header.due > runtime->now) {
            deadlines_set(&runtime->deadlines, &feed->next, header.due);
            break;
        }
        peer_send_encoded(peer,
                          (Blob){feed->waiting.bytes + feed->sent + sizeof header, header.length});
    }
    if (feed->sent > feed->waiting.length / 2) {
        buffer_consume(&feed->waiting, feed->sent);
        *feed->all_delayed_bytes -= feed->sent;
        feed->sent = 0;
    }
}

Feed *feed_new(Player *player, uint32_t delay_ms, size_t *all_delayed_bytes) {
    Feed *feed = MEM_NEW(Feed);
    *feed = (Feed){player, delay_ms, .next = {.expire = send_due, .owner = feed}};
    feed->all_delayed_bytes = all_delayed_bytes;
    return feed;
}

void feed_restart(Feed *feed) {
    if (!feed)
        return;
    runtime_cancel_deadline(feed->player->runtime, &feed->next);
    *feed->all_delayed_bytes -= feed->waiting.length;
    buffer_free(&feed->waiting);
    *feed = (Feed){feed->player, feed->delay_ms, feed->all_delayed_bytes, feed->next};
}

void feed_free(Feed *feed) {
    feed_restart(feed);
    free(feed);
}

/* When all feeds together hold too much, only web spectators are dropped. */
static bool is_full(const Feed *feed) {
    return feed->waiting.length - feed->sent > MOST_WAITING_BYTES ||
           (player_is_web_spectator(feed->player) &&
            *feed->all_delayed_bytes > feed->player->runtime->config.limits.max_delayed_bytes);
}

void feed_send(Feed *feed, const Buffer *encoded) {
    Runtime *runtime = feed->player->runtime;
    if (!feed->has_begun) {
        feed->has_begun = true;
        peer_send_encoded(feed->player->peer, (Blob){encoded->bytes, encoded->length});
        return;
    }
    if (!feed->overflowed && is_full(feed)) {
        feed_restart(feed); /* Freeing its memory at once may spare the other feeds. */
        feed->has_begun = feed->overflowed = true;
        runtime_set_deadline(runtime, &feed->next, 0);
    }
    if (feed->overflowed)
        return;
    Header header = {runtime->now + feed->delay_ms, encoded->length};
    buffer_append(&feed->waiting, &header, sizeof header);
    buffer_append(&feed->waiting, encoded->bytes, encoded->length);
    *feed->all_delayed_bytes += sizeof header + encoded->length;
    if (!deadline_is_set(&feed->next))
        deadlines_set(&runtime->deadlines, &feed->next, header.due);
}
