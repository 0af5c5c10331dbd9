/* Counts what a server still holds, for tests that it lets go of everything. */
#pragma once

#include "server/core/server.h"
#include "server/core/state.h"

typedef struct {
    size_t connections, players, rooms, deadlines;
} ServerCounts;

static inline ServerCounts server_counts(const Server *server) {
    return (ServerCounts){
        .connections = server->peers.all.count,
        .players = server->players.by_session.count,
        .rooms = server->rooms.all.count,
        .deadlines = server->runtime.deadlines.count,
    };
}
