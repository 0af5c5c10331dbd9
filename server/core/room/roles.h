/* Who explores and who navigates. In a co-op room, the two racers' roles always differ. */
#pragma once

#include "server/core/room/room.h"

/* Checks that a newcomer can have this role. NULL means either. `problem` holds the message. */
Refusal roles_check(const Room *room, const char *role, Problem *problem);

/* Gives a racer this valid role, and the partner the other. With NULL, the racer takes the role
 * that is left. */
void roles_give(Seat *seat, const char *role);

/* Makes the roles differ, in a room that has just changed to co-op. */
void roles_deal(Room *room);

/* Swaps the roles for the rematch. */
void roles_swap(Room *room);
