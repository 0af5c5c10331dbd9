/* The list of a cluster's servers, and choosing among them. Every server has the same list, so
 * they all choose alike with no need to talk. */
#pragma once

#include "server/core/cluster/cluster.h"

/* Replaces the list, and tells the players if that has changed where they can go. */
void members_take(Cluster *cluster, const StoredServer *servers, size_t count);
void members_free(Cluster *cluster);

/* Each returns NULL for none. */
const Member *members_find(const Cluster *cluster, ServerId id);
const Member *members_find_at(const Cluster *cluster, const char *address);

/* Whether any other server could take over this one's rooms. */
bool members_have_successor(const Cluster *cluster);

/* Where a new room should open: here, unless this server is full or much busier than another. */
ServerId members_choose_for_room(const Cluster *cluster);

/* Where players meet for quick and rated races: on the oldest server that is not nearly full. */
ServerId members_choose_for_matchmaking(const Cluster *cluster);
