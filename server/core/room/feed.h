/* Delays what a spectator is sent, so that they cannot tip off a racer. */
#pragma once

#include "server/core/session/player.h"

typedef struct Feed Feed;

/* `all_delayed_bytes` counts what all feeds hold together. */
Feed *feed_new(Player *player, uint32_t delay_ms, size_t *all_delayed_bytes);

/* Accepts NULL. */
void feed_free(Feed *feed);

/* Call for a new connection, to drop what is waiting. Accepts NULL. */
void feed_restart(Feed *feed);

/* The first message on a connection is the snapshot's `room`, which goes out with no delay. */
void feed_send(Feed *feed, const Buffer *encoded);
