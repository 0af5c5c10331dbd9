/* What the admin's commands and reports work on. */
#pragma once

#include "server/core/events/live.h"

typedef struct {
    PeerTable *peers;
    PlayerTable *players;
    RoomTable *rooms;
    EventTable *events;
    Millis started_at;
    bool is_backing_up;
    bool is_rerating; /* A step of that work is with the store. */
} Admin;

/* A Handler for an admin's message. */
typedef void AdminHandler(Admin *admin, Peer *peer, const Message *message);
