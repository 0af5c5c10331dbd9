/* An outage is time in which the server was not running: a stall, or a restart. A round's clock
 * stands still in one, so no finish comes late. A racer who could steer on gets the time that they
 * ran. For one who could not, any of it that they stood waiting is taken off their stamps. */
#pragma once

#include "server/core/room/room.h"

/* Call for each room, when the server finds that it has just stalled for this long. */
void outage_note_stall(Room *room, uint32_t span_ms);

/* Call for a restored room that has its seats and its phase. It waits for its awaited racers. */
void outage_await_racers(Room *room);

/* Call before a member who has resumed is sent anything. */
void outage_note_return(Seat *seat);

/* Call when the racers have changed. Once none is awaited, the room goes on. */
void outage_follow_racers(Room *room);

/* Ends a restored game that cannot go on. This may close the room. */
void outage_void_game(Room *room);
