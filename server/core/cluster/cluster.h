/* What a server knows of the others that share its database. All of it comes from the database:
 * sync.c fetches it, and placement.c uses it to send each request to the right server. */
#pragma once

#include "server/core/admin/admin.h"
#include "server/core/cluster/member.h"
#include "server/core/matchmaking/lobby.h"
#include "server/core/matchmaking/queue.h"
#include "server/core/recovery/room_saver.h"

/* A peer whose next message is held until a sync has found its room. */
typedef struct {
    SlotId peer;
    Token key; /* empty if it only needs fresh news */
    Millis since;
    Optional answer; /* where the sync that is out will put it */
} Lookup;

typedef struct {
    Message *items;
    size_t count;
} MessageList;

/* Set the members before the blank line, and leave the rest zero. */
typedef struct {
    Runtime *runtime;
    Admin *admin; /* which has the peers, players, rooms and events */
    RatedQueue *queue;
    Lobby *lobby;
    RoomSaver *saver;

    ServerId self; /* NO_SERVER on a server that is in no cluster */
    Token relay_token;
    Member *members; /* the oldest first, this one among them */
    size_t member_count;
    Buffer cursor;
    Deadline sync_due;
    Millis synced_at;
    bool is_syncing, wants_lists;
    Lookup *lookups;
    size_t lookup_count, lookup_capacity;
    MessageList listings, online;
    Millis lists_read_at, online_written_at;
    uint32_t online_version_written;
    Problem load_problem; /* why the server cannot start, if it cannot */
} Cluster;

typedef void ClusterHandler(Cluster *cluster, Peer *peer, const Message *message);

static inline bool cluster_is_cut_off(const Cluster *cluster) {
    return cluster->runtime->warnings.applies[WARNING_DATABASE_AWAY];
}
