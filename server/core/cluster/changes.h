/* Taking in what a sync has read: events, rooms that were taken over, notices and lists. */
#pragma once

#include "server/core/cluster/cluster.h"

/* This is also how a server that is in no cluster loads its store. Returns false, with the first
 * reason, if an event is damaged. */
bool changes_take_loaded(Cluster *cluster, const Loaded *loaded, Problem *problem);

void changes_take_notices(Cluster *cluster, const ServerNotice *notices);

/* The other servers' public rooms, and who is online there. */
void changes_take_lists(Cluster *cluster, const Sync *sync);
void changes_free_lists(Cluster *cluster);
