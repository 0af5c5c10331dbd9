/* What an event does by itself: drawing the bracket, starting heats, deciding no-shows, closing. */
#pragma once

#include "server/core/events/live.h"

/* Does whatever is due, and sets the event's next wake-up. Its owner is the LiveEvent. */
void schedule_advance(void *owner);

/* Ends every game, and closes the event. */
bool schedule_close_now(LiveEvent *live, const char *by, Problem *problem);

/* Closes every room whose game has not begun. */
void schedule_send_away_waiting(LiveEvent *live, ErrorCode code, const char *sentence);

/* After a ruling, closes the rooms of the games that it has stopped or changed, and unseats whoever
 * it has taken out of the event. */
void schedule_clear_stale_rooms(LiveEvent *live);

/* Draws again each bracket that a ruling in this qualifier has reseeded, and appends a sentence on
 * each of its brackets. */
void schedule_follow_ruling(LiveEvent *qualifier, Buffer *outcome);
