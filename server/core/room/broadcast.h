/* The messages that every mode shares: the room, the standings and the results. */
#pragma once

#include "server/core/room/round.h"

void broadcast(Room *room, const Message *message);
void broadcast_to_others(const Seat *skipped, const Message *message);
void broadcast_room(Room *room);

/* Sends one member all that they need on joining, spectating or resuming. */
void broadcast_snapshot(Seat *seat);

/* The rest need the room to have a round. */

/* Sends the standings now, and again whenever a place becomes final. */
void broadcast_standings(Room *room);
void broadcast_results(Room *room);
Standings describe_standings(const Room *room, Standing standings[MAX_RACERS]);

/* Sets the deadline at which the next place becomes final, or is saved so as to become so. */
void broadcast_await_final_places(Room *room);

/* Call when the store has the round up to this time. */
void broadcast_saved_places(Room *room, uint32_t saved_ms);

void broadcast_encode_results(const Room *room, Buffer *out);

/* Tells a member of the round's outages, and how much of them is off their clock. */
void broadcast_outage(const Seat *seat);
