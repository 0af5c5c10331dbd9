/* The rated queue. People and bots share the list, but are never grouped together. */
#pragma once

#include "server/core/matchmaking/rated.h"

typedef struct QueueEntry QueueEntry;

/* Set the first two members, and leave the rest zero. */
typedef struct {
    RoomTable *rooms;
    PlayerTable *players;
    QueueEntry *entries; /* at most one for each account */
    size_t count, capacity;
    Deadline next_check;
    RatedCallbacks callbacks;
} RatedQueue;

typedef void QueueHandler(RatedQueue *queue, Peer *peer, const Message *message);

QueueHandler handle_queue, handle_unqueue;

Refusal queue_check_entry(const RatedQueue *queue, const Player *player);
bool queue_has(const RatedQueue *queue, const Player *player);
void queue_remove(RatedQueue *queue, const Player *player, Refusal why);

/* Walks those who have waited that long, from `*cursor` = 0 until NULL. */
Player *queue_next_waiting(const RatedQueue *queue, Millis at_least, size_t *cursor);

/* Opens an empty rated room that reports to this queue. */
Room *queue_open_room(RatedQueue *queue);

void queue_free(RatedQueue *queue);
