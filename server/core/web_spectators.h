/* Visitors from the web. A web spectator is a nameless guest who can only read, and watch what is
 * public. All that it gets comes from the handlers and views that serve terminals. */
#pragma once

#include "server/core/state.h"

static inline bool is_web_spectator(const Player *player) {
    return player->name_use == NULL;
}

/* The seats that are not theirs. */
size_t web_spectators_others_in(const Room *room);

/* As room_objection_to_role for a spectator, but the last seats are kept for terminals. */
Refusal web_spectators_objection_to_watching(const Room *room, const Player *player);

/* Ends the connections of those at an address. */
void web_spectators_expel(Server *server, const char *address, Refusal why);

/* Call when the room's settings have changed, as it may no longer be public. */
void web_spectators_review(Room *room);

/* Call before a member leaves: web spectators alone do not keep a room open. */
void web_spectators_leave_with(const Seat *seat);
