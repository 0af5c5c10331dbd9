/* Handing a room's games to the store. */
#pragma once

#include "server/core/state.h"

/* At go, as an attempt on the daily maze counts from then. */
void keeping_begin(Room *room);

/* Sends off a game that is over, unless that was done. Returns whether the store has it now; if so,
 * phases_saved follows its answer. Otherwise the round says why it is not saved. */
bool keeping_save(Room *room);
