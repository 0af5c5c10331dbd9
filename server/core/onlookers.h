/* Visitors from the web. An onlooker is a nameless guest who can only read, and watch what is
 * public. All that it gets comes from the handlers and views that serve terminals. */
#pragma once

#include "server/core/state.h"

static inline bool is_onlooker(const Player *player) {
    return player->name_use == NULL;
}

/* The seats that are not theirs. */
size_t onlookers_others_in(const Room *room);

/* As room_objection_to_role for a spectator, but the last seats are kept for terminals. */
Notice onlookers_objection_to_watching(const Room *room, const Player *player);

/* Ends the connections of those at an address. */
void onlookers_expel(Server *server, const char *address, Notice why);

/* Call when the room's settings have changed, as it may no longer be public. */
void onlookers_review(Room *room);

/* Call before a member leaves: onlookers alone do not keep a room open. */
void onlookers_leave_with(const Seat *seat);
