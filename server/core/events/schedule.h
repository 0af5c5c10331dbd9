/* What an event does by itself: drawing the bracket, starting heats, deciding no-shows, closing. */
#pragma once

#include "server/core/events/live.h"

/* Has the event look at its schedule at the next tick. */
void schedule_poke(LiveEvent *live);

/* The event's deadline. */
void schedule_advance(void *owner);

/* Ends every game, and closes the event. */
bool schedule_close_now(LiveEvent *live, const char *by, Problem *problem);

/* Sends away those who wait for a match that they are no longer to play. */
void schedule_clear_stale_rooms(LiveEvent *live);
