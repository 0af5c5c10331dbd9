/* Who is in a room: joining, leaving, being ready, and choosing the host. */
#pragma once

#include "server/core/room/room.h"

/* The player must be connected, and have no seat. `role` is as for roles_give. */
Seat *members_add(Room *room, Player *player, bool spectating, const char *role);

/* Frees the seat. It also closes the room if that empties it, and frees a player who is away. */
void members_remove(Seat *seat, ErrorCode code, const char *sentence);

/* Gives the rival a number and a look, and a bot a name too. It takes over a ghost's steps. Follow
 * with members_racers_changed, or start a game. */
void members_add_rival(Room *room, PlayerTable *players, Rival rival);

/* Tells the room, and starts a game if that is now due. */
void members_racers_changed(Room *room);

void members_remove_web_spectators(Room *room, ErrorCode code, const char *sentence);

void members_set_role(Seat *seat, bool spectating, const char *role);
void members_set_ready(Seat *seat, bool ready);

extern const SeatCallbacks SEAT_CALLBACKS;

/* Only makes the seat, and tells nobody. It is for members_add, and for restoring a room. */
Seat *members_seat(Room *room, Player *player, bool spectating);
