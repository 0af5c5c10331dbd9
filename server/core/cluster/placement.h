/* Deciding which server of a cluster handles a request, and getting its sender there. */
#pragma once

#include "server/core/cluster/cluster.h"

typedef enum {
    ANYWHERE,
    AFTER_SYNC, /* This and the next two are handled here, once this server is up to date. */
    KNOWING_LISTS,
    KNOWING_EVENT,
    WITH_SEAT,
    WITH_ROOM,
    WITH_EVENT,
    WITH_SPACE,
    WITH_QUICK_RACES,
    WITH_QUEUE,
} Placement;

typedef enum {
    PLACED_HERE,
    PLACED_LATER,     /* Hold the message, and ask again with `is_looked_up`. */
    PLACED_ELSEWHERE, /* The sender has been answered. */
} Placed;

typedef struct {
    Cluster *cluster;
    Peer *peer;
    const Message *message;
    Blob encoded; /* as it came */
    bool is_looked_up;
} Request;

Placed placement_place(const Request *request, Placement placement);
