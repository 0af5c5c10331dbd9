/* Who explores and who navigates. In a co-op room, the two racers' roles always differ. */
#pragma once

#include "server/core/state.h"

/* Has no code if a newcomer can have this role, which may be NULL for either. `problem` holds the
 * objection's message. */
Refusal roles_objection(const Room *room, const char *role, Problem *problem);

/* Gives a racer the role of this valid name, and the partner the other. With NULL, it is the racer
 * who takes what is left. */
void roles_give(Seat *seat, const char *role);

/* For a room that has just become a co-op one. */
void roles_deal(Room *room);

/* For the rematch. */
void roles_swap(Room *room);
