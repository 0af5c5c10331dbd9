/* Chooses the rivals who stand in for people in a quick race. */
#pragma once

#include "server/core/room/room.h"

/* Whether stored runs were made under these settings, so that their ghosts can race here. */
bool stand_ins_may_be_ghosts(const Settings *settings);

/* Adds the ghosts that were found, and bots near the same level in the remaining places. */
void stand_ins_add(Room *room, PlayerTable *players, const GhostSearch *found);
