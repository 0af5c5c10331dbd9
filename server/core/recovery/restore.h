/* Opens again the rooms that the last process had, with every member away. */
#pragma once

#include "server/core/events/live.h"
#include "server/core/matchmaking/queue.h"

/* Call after the events are restored. It resumes those too. A room that cannot be read is logged,
 * and left out. */
void restore_rooms(RatedQueue *queue, EventTable *events, const StoredRoom *first);
