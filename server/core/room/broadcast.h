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
